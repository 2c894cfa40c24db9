"""Rules of the query category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.query import (
    leaking_query,
    no_model,
    not_one_option,
    result_never_equal,
    truthy_check,
    unknown_as_answer,
    wrong_entailment_test,
    wrong_test,
)

RULES: tuple[Rule, ...] = (
    leaking_query.RULE,
    no_model.RULE,
    not_one_option.RULE,
    result_never_equal.RULE,
    truthy_check.RULE,
    unknown_as_answer.RULE,
    wrong_entailment_test.RULE,
    wrong_test.RULE,
)
