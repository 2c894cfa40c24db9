"""Contradictions, quantifier bodies, and formulas that are always true or always false."""

import pytest

from tests.support import assert_fix_converges, check

HEAD = 'from z3 import *\nx, y, z = v = Ints("x y z")\ns = Solver()\ns.add([And(t >= 1, t <= 3) for t in v])\n'
THINGS = """\
from z3 import *
T = DeclareSort("T")
owl, hunts = Function("owl", T, BoolSort()), Function("hunts", T, BoolSort())
a, b = Consts("a b", T)
s = Solver()
"""
END = "\nprint(s.check())\n"

FAULTS = [
    ("always-false", HEAD + "s.add([v[i] != v[j] for i in range(3) for j in range(3)])", "sat"),
    ("always-false", HEAD + "for p in v:\n    for q in v:\n        s.add(p != q)", "sat"),
    ("always-false", HEAD + "for i, p in enumerate(v):\n    for q in v[i:]:\n        s.add(Abs(p - q) >= 1)", "sat"),
    ("always-false", HEAD + "s.add([x != t for t in v])", "sat"),
    ("always-true", HEAD + "s.add(Distinct(v), Or([v[0] == v[i] for i in range(3)]))", "unsat"),
    ("always-false", HEAD + "s.add(x == x + 1)", "sat"),
    ("always-false", HEAD + "s.add(And(x == y + 1, x == y - 1))", "sat"),
    ("always-false", HEAD + "s.add(And(x == 1, x == 3))\ns.add(y > 1)", "sat"),
    ("always-true", HEAD + "s.add(Or(x != 1, x != 2))\ns.add(x < 3)", "unsat"),
    ("always-true", HEAD + "s.add(Or(x >= 2, x <= 3))\ns.add(x < 2)", "unsat"),
    ("exists-implies", THINGS + "s.add(Exists([a], Implies(owl(a), hunts(a))), ForAll(a, Not(hunts(a))))", "unsat"),
    ("forall-and", THINGS + "s.add(ForAll([a], And(owl(a), hunts(a))))\ns.add(Not(hunts(b)))", "sat"),
    ("range-outside-quantifier", HEAD + "k = Int('k')\ns.add(k > 5)\ns.add(Exists(k, x == k))", "unsat"),
]
FINE = [
    HEAD + "s.add([v[i] != v[j] for i in range(3) for j in range(i)])",
    HEAD + "s.add([Implies(i != j, v[i] != v[j]) for i in range(3) for j in range(3)])",
    HEAD + "s.add([v[i] - v[j] <= 1 for i in range(3) for j in range(3)])",
    HEAD + "s.add(Not(And(x == 1, x == 2)), Or(x != 1, y != 2))",
    HEAD + "s.add(x + y > 9)",
    HEAD + "k = Int('k')\ns.add(ForAll(k, Implies(And(k >= 1, k <= 2), x >= k)))",
    HEAD + "s.add(Not(x + y == y + x))",
    THINGS + "s.add(ForAll([a], And(owl(a), hunts(a))))\ns.add(Not(owl(b)) == False, hunts(b))",
    THINGS + "s.add(Exists([a], And(owl(a), hunts(a))), Exists([a], Implies(owl(b), hunts(a))))",
]


@pytest.mark.parametrize(("code", "program", "result"), FAULTS)
def test_a_fault_is_found_and_mended(code, program, result):
    assert [finding.code for finding in check(program + END).alarms] == [code]
    assert assert_fix_converges(code, program + END).stdout == f"{result}\n"


@pytest.mark.parametrize("program", FINE)
def test_right_code_gets_no_alarm(program):
    assert check(program + END).alarms == ()


CLASH = HEAD + "s.add(x < y)\ns.add(z != 2)\ns.add(y < x)\ns.add(z > 1)" + END


def test_a_contradiction_names_only_the_lines_that_it_needs():
    report = check(CLASH, "Three dials are set. What does each show?")
    (finding,) = report.alarms
    assert finding.code == "contradictory-premises"
    assert [report.source[place.span] for place in (finding, *finding.related)] == ["y < x", "x < y"]


@pytest.mark.parametrize(
    "question", ["Is there a setting?", "Prove that there is none.", "Say whether it can be done."]
)
def test_unsat_may_be_the_answer(question):
    assert check(CLASH, f"Three dials are set. {question}").alarms == ()


def test_a_refutation_is_no_contradiction():
    program = HEAD + "goal = x < 9\ns.add(Not(goal))\ns.add(Not(y == 2))" + END
    assert check(program, "Three dials are set. Does it follow that the first is small?").alarms == ()


def test_what_is_said_of_everyone_is_a_conjunction():
    program = THINGS + "s.add(ForAll([a], And(hunts(a), owl(a))))\nprint(s.check(Not(owl(b))))"
    report = check(program, "Everything hunts and is an owl. Can Bo fail to be an owl?")
    assert "forall-and" not in [finding.code for finding in report.findings]
