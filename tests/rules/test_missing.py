"""Constraints that never reach the solver, and those that the program's own shape calls for."""

import pytest

from tests.support import assert_fix_converges, check

HEAD = 'from z3 import *\nx, y = Ints("x y")\ns = Solver()\ns.add(x >= 0, y >= 0, x + y == 4)\n'
END = "\nprint(s.check(x == 4))\n"
FOUR = 'from z3 import *\nv = [Int(f"v{i}") for i in range(4)]\ns = Solver()\n'
RANGES = "for t in v:\n    s.add(t >= 1, t <= 4)\n"

FAULTS = [
    ("never-added", HEAD + "x < y" + END),
    ("never-added", HEAD + "[t < 4 for t in (x, y)]" + END),
    ("never-added", HEAD + "def less(a, b):\n    return a < b\nless(x, y)" + END),
    ("never-added", HEAD + "clue = x < y" + END),
    ("never-added", HEAD + "rules = []\nfor t in (x, y):\n    rules.append(t < 4)" + END),
    ("never-added", HEAD + "rule = x < y\nrule = y < 9\ns.add(rule)" + END),
    ("never-added", HEAD + "def add_order(solver):\n    solver.add(x < y)" + END),
    ("zero-divisor", HEAD + "s.add(8 / y == 1)" + END),
    ("zero-divisor", HEAD + "s.add(9 % y == 5)" + END),
    ("sibling-left-out", FOUR + RANGES + "s.add(Distinct(v[:3]))\nprint(s.check(v[0] == v[3]))"),
    ("sibling-left-out", FOUR + RANGES.replace("v:", "v[:-1]:") + "s.add(Distinct(v))\nprint(s.check(v[3] == 9))"),
]
FINE = [
    HEAD + "def note(seen):\n    seen.add(3)" + END,
    HEAD + "def unless_zero(c):\n    s.add(Or(y == 0, c))\n    return c\nunless_zero(x < y)" + END,
    HEAD + "is_large = x > 9" + END,
    HEAD + "rule = x + y == 4" + END,
    HEAD + "option_e = x < y" + END,
    HEAD + "def limit(t):\n    c = t < 9\n    s.add(c)\n    return c\nlimit(x)" + END,
    HEAD + "rules = [x < 9]\nrules.append(y < 9)\ns.add(rules)" + END,
    HEAD + "s.add(If(y == 0, 0, 8 / y) < 9)" + END,
    HEAD + "s.add(8 / (y + 1) == 8)" + END,
    FOUR + "s.add([And(t >= 1, t <= 4) for t in v[:3]] + [v[3] == Sum(v[:3])])\nprint(s.check(v[3] == 9))",
]


@pytest.mark.parametrize(("code", "program"), FAULTS)
def test_a_fault_is_found_and_mended(code, program):
    report = check(program)
    assert ([finding.code for finding in report.alarms], report.stdout) == ([code], "sat\n")
    assert assert_fix_converges(code, program).stdout == "unsat\n"


@pytest.mark.parametrize("program", FINE)
def test_right_code_gets_no_alarm(program):
    assert check(program).alarms == ()


def test_an_add_after_the_last_check_is_found():
    program = HEAD + "print(s.check(x == 4))\ns.add(x < y)\n"
    assert assert_fix_converges("never-added", program).stdout == "unsat\n"


@pytest.mark.parametrize(
    ("problem", "total", "is_wrong"),
    [
        ("Rolls come in bags of 4 and of 7. Can we buy exactly 17?", 17, True),
        ("Rolls come in bags of 4 and of 7. Can we buy exactly 18?", 18, False),
        ("Are there integers a and b such that 4a + 7b is 17?", 17, False),
    ],
)
def test_a_negative_count_is_reported_where_the_answer_rests_on_it(problem, total, is_wrong):
    program = f'from z3 import *\na, b = Ints("a b")\ns = Solver()\ns.add(4 * a + 7 * b == {total})\nprint(s.check())\n'
    assert ("negative-count" in [finding.code for finding in check(program, problem).alarms]) == is_wrong


@pytest.mark.parametrize(("rule", "is_wrong"), [("one per berth", True), ("at least one per crew", False)])
def test_sharing_is_wrong_only_if_the_problem_forbids_it(rule, is_wrong):
    report = check(FOUR + RANGES + "print(s.check(v[0] == v[1]))", f"Four barges moor, {rule}. Can it be done?")
    assert any(finding.category == "missing" for finding in report.alarms) == is_wrong
