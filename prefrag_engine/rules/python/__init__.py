"""Rules of the python category."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
