"""Rules of the predicate category."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
