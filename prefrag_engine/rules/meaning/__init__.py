"""Rules that report what the readers find when they compare sentences with formulas."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.meaning import (
    constraint_differs,
    missing_constraint,
    missing_distinct,
    missing_range,
    partial_constraint,
    reversed_order,
    split_predicate,
    swapped_arguments,
    wrong_bound,
    wrong_connective,
    wrong_entity,
    wrong_implication,
    wrong_negation,
    wrong_number,
    wrong_option,
    wrong_quantifier,
    wrong_range,
)

RULES: tuple[Rule, ...] = (
    missing_constraint.RULE,
    partial_constraint.RULE,
    missing_range.RULE,
    missing_distinct.RULE,
    reversed_order.RULE,
    wrong_bound.RULE,
    wrong_number.RULE,
    wrong_entity.RULE,
    constraint_differs.RULE,
    wrong_range.RULE,
    wrong_option.RULE,
    wrong_implication.RULE,
    wrong_negation.RULE,
    wrong_connective.RULE,
    wrong_quantifier.RULE,
    swapped_arguments.RULE,
    split_predicate.RULE,
)
