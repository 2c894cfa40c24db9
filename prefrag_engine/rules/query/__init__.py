"""Rules of the query category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.query import (
    leaking_query,
    no_model,
    not_one_option,
    not_the_extreme,
    one_model,
    open_list,
    partial_model,
    result_never_equal,
    stale_model,
    truthy_check,
    unknown_as_answer,
    untracked_core,
    wrong_blocking_clause,
    wrong_entailment_test,
    wrong_test,
)

RULES: tuple[Rule, ...] = (
    leaking_query.RULE,
    no_model.RULE,
    not_one_option.RULE,
    not_the_extreme.RULE,
    one_model.RULE,
    open_list.RULE,
    partial_model.RULE,
    result_never_equal.RULE,
    stale_model.RULE,
    truthy_check.RULE,
    unknown_as_answer.RULE,
    untracked_core.RULE,
    wrong_blocking_clause.RULE,
    wrong_entailment_test.RULE,
    wrong_test.RULE,
)
