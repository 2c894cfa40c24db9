"""Constructors for terms. A Python int stands for a number of the other operand's sort."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from prefrag_engine.logic.terms import BOOL, INT, REAL, Sort, Symbol, Term

Operand = Term | int | Fraction

TRUE = Term("true", (), BOOL)
FALSE = Term("false", (), BOOL)


def number(value: int | Fraction, sort: Sort = INT) -> Term:
    if value.denominator == 1:
        return Term("num", (), sort, int(value))
    return Term("num", (), REAL, value)


def member(sort: Sort, name: str) -> Term:
    return Term("member", (), sort, name)


def members(sort: Sort) -> tuple[Term, ...]:
    return tuple(member(sort, name) for name in sort.members)


def variable(name: str, sort: Sort) -> Term:
    return Symbol(name, (), sort)()


def not_(term: Term) -> Term:
    return Term("not", (term,), BOOL)


def negation(term: Term) -> Term:
    """Like `not_`, but takes a negation off instead of adding a second."""
    return term.args[0] if term.op == "not" else not_(term)


def all_of(terms: Iterable[Term]) -> Term:
    return _joined("and", tuple(terms), TRUE)


def any_of(terms: Iterable[Term]) -> Term:
    return _joined("or", tuple(terms), FALSE)


def implies(condition: Term, result: Term) -> Term:
    return Term("=>", (condition, result), BOOL)


def xor(left: Term, right: Term) -> Term:
    return Term("xor", (left, right), BOOL)


def compare(op: str, left: Operand, right: Operand) -> Term:
    """`op` is one of = != < <= > >=; "=" between formulas is "if and only if"."""
    return Term("distinct" if op == "!=" else op, _alike(left, right), BOOL)


def distinct(terms: Iterable[Term]) -> Term:
    args = tuple(terms)
    return Term("distinct", args, BOOL) if len(args) > 1 else TRUE


def arithmetic(op: str, *operands: Operand) -> Term:
    """`op` is one of + - * / div mod abs."""
    args = _alike(*operands)
    return Term(op, args, args[0].sort)


def if_then_else(condition: Term, then: Operand, otherwise: Operand) -> Term:
    branches = _alike(then, otherwise)
    return Term("ite", (condition, *branches), branches[0].sort)


def count(terms: Iterable[Term]) -> Term:
    """How many of the formulas hold."""
    one, zero = number(1), number(0)
    return _joined("+", tuple(Term("ite", (term, one, zero), INT) for term in terms), zero)


def for_all(variables: Sequence[Term], body: Term) -> Term:
    return Term("forall", (body,), BOOL, tuple(variables)) if variables else body


def exists(variables: Sequence[Term], body: Term) -> Term:
    return Term("exists", (body,), BOOL, tuple(variables)) if variables else body


def _joined(op: str, args: tuple[Term, ...], empty: Term) -> Term:
    if len(args) < 2:
        return args[0] if args else empty
    return Term(op, args, args[0].sort)


def _alike(*operands: Operand) -> tuple[Term, ...]:
    first = operands[0]
    if (
        isinstance(first, Term)
        and isinstance(last := operands[-1], Term)
        and len(operands) == 2
        and first.sort is last.sort
    ):
        return first, last
    sort = next((operand.sort for operand in operands if isinstance(operand, Term)), INT)
    terms = tuple(operand if isinstance(operand, Term) else number(operand, sort) for operand in operands)
    if any(term.sort == REAL for term in terms):
        return tuple(_as_real(term) for term in terms)
    return terms


def _as_real(term: Term) -> Term:
    if term.sort != INT:
        return term
    return number(term.value, REAL) if term.op == "num" else Term("to_real", (term,), REAL)
