"""Rules of the inconsistent category."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
