import pickle
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prefrag_engine.logic import build as b
from prefrag_engine.logic.prover import CancelledError, Prover
from prefrag_engine.logic.terms import BOOL, INT, Term
from tests.support import context_of

x, y = b.variable("x", INT), b.variable("y", INT)
FLAGS = [b.variable(name, BOOL) for name in "pqrs"]


def test_equal_terms_are_one_object_even_after_pickling():
    term = b.compare("<", b.arithmetic("+", x, 1), y)
    assert pickle.loads(pickle.dumps(term)) is term is b.compare("<", b.arithmetic("+", x, 1), y)


def test_substitution_leaves_bound_variables_alone():
    inner = b.for_all([x], b.compare("<", x, y))
    term = b.all_of([b.compare(">", x, 0), inner])
    assert repr(term.substitute({x: b.number(5), y: b.number(7)})) == "and(>(5, 0), forall([x], <(x, 7)))"
    assert inner.free_variables() == (y,)


@pytest.mark.parametrize(
    "formula",
    [
        "And(PbEq([(Bool('p'), 2), (Bool('q'), 3)], {}), Bool('p'))".format,
        "And(AtLeast(Bool('p'), Bool('q'), {}), AtMost(Bool('p'), Bool('q'), 2))".format,
        "And(Extract(3, 0, BitVec('v', 8)) == {}, ULT(BitVec('v', 8), 3))".format,
        "And(Store(Array('t', IntSort(), IntSort()), 0, 2)[0] == {})".format,
        "And(Length(Concat(StringVal('ab'), String('s'))) == {}, String('s') == '')".format,
        "And(ToReal(Int('n')) / 4 == Q(1, 2), Abs(-Int('n')) % 9 == {})".format,
        "Distinct(Consts(' '.join('uvwx'[:{}]), EnumSort('E', ['e', 'f'])[0]))".format,
    ],
)
def test_every_theory_gives_the_answer_that_the_program_got(formula):
    for value, result in ((2, "sat"), (4, "unsat")):
        trace = context_of(f"from z3 import *\ns = Solver()\ns.add({formula(value)})\ns.check()").trace
        assert trace.checks[0].result == result
        assert Prover().satisfiable(trace.constraints[0].term) is (result == "sat")


def test_what_z3_cannot_settle_is_neither_yes_nor_no():
    prover, z = Prover(), b.variable("z", INT)
    cubes = b.compare("=", b.arithmetic("+", *(b.arithmetic("*", v, v, v) for v in (x, y, z))), 33)
    for term in (cubes, Term("opaque", (), BOOL, "?"), Term("and", (x,), BOOL)):
        assert prover.satisfiable(term, effort=5000) is None
    assert prover.conflict([Term("opaque", (), BOOL, "?"), b.FALSE]) is None
    assert prover.entails([b.compare(">", x, 1)], b.compare(">", x, 0)) is True


def test_the_budget_and_cancellation_are_kept():
    spent = Prover(seconds=0)
    assert (spent.satisfiable(b.TRUE), spent.out_of_time) == (None, True)
    with pytest.raises(CancelledError):
        Prover(cancelled=lambda: True).satisfiable(b.TRUE)


def has_model(clauses):
    worlds = product([False, True], repeat=len(FLAGS))
    return any(all(any(world[i] == sign for i, sign in clause) for clause in clauses) for world in worlds)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=1, max_size=2), min_size=4, max_size=14))
def test_a_conflict_is_unsatisfiable_and_minimal_by_brute_force(clauses):
    terms = [b.any_of(FLAGS[i] if sign else b.not_(FLAGS[i]) for i, sign in clause) for clause in clauses]
    conflict = Prover().conflict(terms)
    assert (conflict is None) == has_model(clauses)
    if conflict:
        assert not has_model([clauses[i] for i in conflict])
        assert all(has_model([clauses[i] for i in conflict if i != left_out]) for left_out in conflict)
