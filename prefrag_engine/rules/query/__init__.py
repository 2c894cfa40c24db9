"""Rules of the query category."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
