"""Pairs that differ in one detail: the first is a fault, and the second only looks like it."""

import pytest

from tests.rules.forms import program
from tests.support import check

BYTE = "x = BitVec('x', 8)\ns.add(x >> 4 == 9)\nprint(s.check())"
XORS = "s.add(Xor(Xor(p, q), r))\nprint(s.check(p, q))"
ALARM = "s.add(Implies(a > 30, p))\nprint(s.check(p, a == 5))"
GRID = "g = [[Int(f'g{i}{j}') for j in range(2)] for i in range(2)]\ns.add([Distinct(row) for row in g])\n"
GRID += "print(s.check(g[0][0] == g[1][0]))"
DIALS = "s.add(a >= 0, b >= 0, c >= 0, a + b + c == 30)\nprint(s.check())"
TWICE = "pairs = {}\nfor x, y in pairs:\n    s.add(x != y)\nfor x, y in pairs:\n    s.add(x != y + 1)\nprint(s.check())"
CAPS = "rules = []\nfor cap in (2, 9):\n    rules.append(lambda{}: a <= cap)\ns.add([rule() for rule in rules])"
ASKED = "def can(n, kept=Solver()):\n    kept.add(a == n)\n    return kept.check()\n"
LATER = "s.add(a > 0)\ns.check()\nm = s.model()\ns.add(a > 7)\n{}\nprint(m[a])"
CORE = "s.add(a > 1)\n{}\ns.check()\nprint(s.unsat_core())"

BY_THE_CODE = [
    ("spent-iterator", TWICE.format("zip([a, b], [b, c])"), TWICE.format("[(a, b), (b, c)]")),
    ("late-binding", CAPS.format(""), CAPS.format(" cap=cap")),
    ("repeated-item", "xs = [Int('x')] * 3\ns.add(Sum(xs) == 4)", "xs = [IntVal(1)] * 3\ns.add(Sum(xs) == a)"),
    ("shared-default", f"{ASKED}print(can(1), can(2))", f"{ASKED}print(can(1))"),
    ("discarded-result", "map(s.add, [p, q])\ns.check()", "list(map(s.add, [p, q]))\ns.check()"),
    (
        "overwritten-variable",
        "s.add(a == 2 * b)\na = 7\nprint(s.check())",
        "s.add(a == 2 * b)\na = a + 1\ns.add(a == c)\nprint(s.check())",
    ),
    ("cancelled-variable", "s.add(a == a + b)\ns.check()", "s.add(If(a == a + b, p, q))\ns.check()"),
    ("stale-model", LATER.format("s.check()"), LATER.format("print(s.check())")),
    ("untracked-core", CORE.format("s.add(a < 0)"), CORE.format("s.assert_and_track(a < 0, 'low')")),
    (
        "duplicate-z3-name",
        "xs = []\nfor i in range(3):\n    xs.append(Int('x{i}'))\ns.add(Distinct(xs))",
        "xs = []\nfor i in range(3):\n    xs.append(Int(f'x{i}'))\ns.add(Distinct(xs))",
    ),
    (
        "variable-as-value",
        "x = Real('x')\ns.add(x == Real('0.5'))\ns.check()",
        "x = Real('x')\ns.add(x == RealVal('0.5'))\ns.check()",
    ),
]
BY_THE_PROBLEM = [
    ("wrong-signedness", BYTE, "A tag is an unsigned byte. Can it be so?", "A tag is a signed byte. Can it be so?"),
    ("xor-chain", XORS, "Exactly one lamp is lit. Can two be?", "An odd number of lamps are lit. Can two be?"),
    (
        "one-way-implication",
        ALARM,
        "The fan runs if and only if it is over 30 degrees. Can it run at 5?",
        "The fan runs if it is over 30 degrees. Can it run at 5?",
    ),
    (
        "grid-lines-left-out",
        GRID,
        "No sign repeats in a row or column. Can the top rows start alike?",
        "No sign repeats in a row. Can the top rows start alike?",
    ),
    (
        "unbounded-variable",
        DIALS,
        "A safe has three digits. Can they add up to 30?",
        "A shop sold three kinds of nail. Can they add up to 30?",
    ),
]


def codes(snippet, problem=None):
    return [finding.code for finding in check(program(snippet), problem).alarms]


@pytest.mark.parametrize(("code", "faulty", "right"), BY_THE_CODE, ids=[case[0] for case in BY_THE_CODE])
def test_the_code_tells_a_fault_from_its_lookalike(code, faulty, right):
    assert code in codes(faulty)
    assert code not in codes(right)


@pytest.mark.parametrize(("code", "snippet", "faulty", "right"), BY_THE_PROBLEM, ids=[one[0] for one in BY_THE_PROBLEM])
def test_the_problem_tells_a_fault_from_its_lookalike(code, snippet, faulty, right):
    assert code in codes(snippet, faulty)
    assert code not in codes(snippet, right)
