"""Rules of the declaration category."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
