"""Rules that rest on the preference pairs."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.patterns import likely_omission, likely_slip

RULES: tuple[Rule, ...] = (likely_slip.RULE, likely_omission.RULE)
