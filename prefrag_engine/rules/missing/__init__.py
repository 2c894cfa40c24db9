"""Rules of the missing category."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
