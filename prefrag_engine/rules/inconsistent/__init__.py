"""Rules of the inconsistent category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.inconsistent import (
    always_false,
    always_true,
    cancelled_variable,
    contradictory_premises,
    exists_implies,
    forall_and,
    liar_unconstrained,
    one_way_implication,
    range_outside_quantifier,
    xor_chain,
)

RULES: tuple[Rule, ...] = (
    always_false.RULE,
    always_true.RULE,
    cancelled_variable.RULE,
    contradictory_premises.RULE,
    exists_implies.RULE,
    forall_and.RULE,
    liar_unconstrained.RULE,
    one_way_implication.RULE,
    range_outside_quantifier.RULE,
    xor_chain.RULE,
)
