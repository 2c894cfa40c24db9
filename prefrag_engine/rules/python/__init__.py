"""Rules of the python category."""

from prefrag_engine.rules.base import Rule
from prefrag_engine.rules.python import (
    chained_comparison,
    dropped_argument,
    float_arithmetic,
    operator_precedence,
    python_and_or,
    python_builtin,
    python_if,
    python_in,
    python_is,
    shadowing_loop_variable,
    syntax_error,
    term_as_index,
    unbalanced_bracket,
    unsupported_operator,
)

RULES: tuple[Rule, ...] = (
    chained_comparison.RULE,
    dropped_argument.RULE,
    float_arithmetic.RULE,
    operator_precedence.RULE,
    python_and_or.RULE,
    python_builtin.RULE,
    python_if.RULE,
    python_in.RULE,
    python_is.RULE,
    shadowing_loop_variable.RULE,
    syntax_error.RULE,
    term_as_index.RULE,
    unbalanced_bracket.RULE,
    unsupported_operator.RULE,
)
