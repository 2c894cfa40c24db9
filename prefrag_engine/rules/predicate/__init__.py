"""Rules of the predicate category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.predicate import (
    argument_sort,
    invented_helper,
    malformed_call,
    undeclared_key,
    undeclared_name,
    wrong_arity,
)

RULES: tuple[Rule, ...] = (
    argument_sort.RULE,
    invented_helper.RULE,
    malformed_call.RULE,
    undeclared_key.RULE,
    undeclared_name.RULE,
    wrong_arity.RULE,
)
