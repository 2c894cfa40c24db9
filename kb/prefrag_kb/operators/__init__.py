"""Operators: each proposes faults for a correct program, working on its syntax tree and its traced run."""

from prefrag_kb.operators import declarations, inconsistent, missing, predicates, queries, slips
from prefrag_kb.operators.subject import Operator

OPERATORS: tuple[Operator, ...] = (
    *declarations.OPERATORS,
    *missing.OPERATORS,
    *inconsistent.OPERATORS,
    *predicates.OPERATORS,
    *queries.OPERATORS,
    *slips.OPERATORS,
)
