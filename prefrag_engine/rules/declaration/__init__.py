"""Rules of the declaration category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.declaration import (
    bitvec_overflow,
    duplicate_z3_name,
    enum_as_number,
    enum_redeclared,
    free_variable,
    int_division,
    miscounted_names,
    missing_member,
    one_element_sort,
    real_for_count,
    signed_comparison,
    sort_mismatch,
    subgroup_as_sort,
    unbounded_quantifier,
    undeclared_variable,
    value_as_variable,
    variable_as_value,
    wrong_signedness,
)

RULES: tuple[Rule, ...] = (
    bitvec_overflow.RULE,
    duplicate_z3_name.RULE,
    enum_as_number.RULE,
    enum_redeclared.RULE,
    free_variable.RULE,
    int_division.RULE,
    miscounted_names.RULE,
    missing_member.RULE,
    one_element_sort.RULE,
    real_for_count.RULE,
    signed_comparison.RULE,
    sort_mismatch.RULE,
    subgroup_as_sort.RULE,
    unbounded_quantifier.RULE,
    undeclared_variable.RULE,
    value_as_variable.RULE,
    variable_as_value.RULE,
    wrong_signedness.RULE,
)
