"""Rules of the inconsistent category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.inconsistent import (
    always_false,
    always_true,
    contradictory_premises,
    exists_implies,
    forall_and,
    liar_unconstrained,
    range_outside_quantifier,
)

RULES: tuple[Rule, ...] = (
    always_false.RULE,
    always_true.RULE,
    contradictory_premises.RULE,
    exists_implies.RULE,
    forall_and.RULE,
    liar_unconstrained.RULE,
    range_outside_quantifier.RULE,
)
