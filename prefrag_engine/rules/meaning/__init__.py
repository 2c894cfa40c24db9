"""Rules that report what the readers find when they compare sentences with formulas."""

from prefrag_engine.rules.base import Rule

RULES: tuple[Rule, ...] = ()
