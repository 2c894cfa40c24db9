"""Rules about how results are read, and how cases are kept apart."""

import pytest

from tests.support import assert_fix_converges, check

HEAD = 'from z3 import *\nx, y = Ints("x y")\ns = Solver()\ns.add(x >= 1, x <= 3, y >= 1, y <= 2)\n'
COUNT = "n = 0\nwhile s.check() == sat:\n    m = s.model()\n    n += 1\n{}\nprint(n)\n"
HOW_MANY = "Two dials are set. How many settings are there?"

FAULTS = [
    ("truthy-check", "s.add(x > 5)\nif not s.check():\n    print('none')", "none\n"),
    ("truthy-check", "s.add(x > 5)\nr = s.check()\nprint(1 if r else 0)", "0\n"),
    ("truthy-check", "def ok(c):\n    return s.check(c)\nprint([k for k in (1, 9) if ok(x == k)])", "[1]\n"),
    ("truthy-check", "print(all(s.check(x == k) for k in (1, 9)))", "False\n"),
    ("result-never-equal", "print(s.check() != 'sat')", "False\n"),
    ("result-never-equal", "print(s.check() == True)", "True\n"),
    ("result-never-equal", "print(s.check() is sat)", "True\n"),
    ("result-never-equal", "print(s.check() in ('sat', 'unknown'))", "True\n"),
    ("result-never-equal", "print('sat' in str(s.check(x > 5)))", "False\n"),
    ("result-never-equal", "print(str(s.check()) == 'SAT')", "True\n"),
    ("result-never-equal", "print(s.check == sat)", "True\n"),
    ("no-model", "s.check()\ns.add(x == 2)\nprint(s.model()[x])", "2\n"),
    (
        "unknown-as-answer",
        "def f():\n    s.set('rlimit', 1)\n    if s.check() == unsat:\n"
        "        return 'no'\n    return 'yes'\nprint(f())",
        "unknown\n",
    ),
    (
        "leaking-query",
        "def can(c):\n    s.add(c)\n    return s.check() == sat\nprint(can(x == 1), can(x == 2))",
        "True True\n",
    ),
    ("leaking-query", "for k in (1, 2):\n    s.push(); s.add(x == k)\n    print(s.check())", "sat\nsat\n"),
    (
        "leaking-query",
        "for k in (7, 2):\n    s.push()\n    s.add(x == k)\n    if s.check() == sat:\n"
        "        print(k)\n        s.pop()",
        "2\n",
    ),
    (
        "leaking-query",
        "for k in (1, 2):\n    s.add(x == k)\n    r = s.check()\n    if r == sat:\n        print(s.model()[x])",
        "1\n2\n",
    ),
    ("leaking-query", "s.add(x == 1)\nprint(s.check())\ns.add(Not(x == 1))\nprint(s.check())", "sat\nsat\n"),
    ("wrong-blocking-clause", COUNT.format("    s.add(x != m[x], y != m[y])"), "6\n"),
    ("wrong-blocking-clause", COUNT.format("    s.add(x != m[x])\n    s.add(y != m[y])"), "6\n"),
    ("wrong-blocking-clause", COUNT.format("    s.add([v != m[v] for v in (x, y)])"), "6\n"),
    ("wrong-blocking-clause", COUNT.format("    for v in (x, y):\n        s.add(v != m[v])"), "6\n"),
    ("wrong-blocking-clause", COUNT.format("    s.add(Not(Or(x == m[x], y == m[y])))"), "6\n"),
    ("wrong-blocking-clause", COUNT.format("    b = And(x != m[x], y != m[y])\n    s.add(b)"), "6\n"),
    ("wrong-blocking-clause", COUNT.format("    s.add(x != m[x])"), "6\n"),
    ("partial-model", "z = Int('z')\ns.check()\nprint(s.model()[z].as_long())", "0\n"),
    (
        "partial-model",
        "b = Bool('b')\n"
        + COUNT.format("    s.add(Not(And([v == m[v] for v in (x, y, b)])))\n    if n > 20:\n        break"),
        "12\n",
    ),
]

FINE = [
    "print(s.check() == sat, str(s.check()) == 'sat', 'unsat' in str(s.check()))",
    "r = None\nif not r:\n    r = s.check()\nprint(r)",
    "class Form:\n    def check(self):\n        return False\nif Form().check():\n    print(1)\nprint(s.check())",
    "s.set('rlimit', 1)\nr = s.check()\nprint('yes' if r == sat else r)",
    "def add_clue(c):\n    s.add(c)\n    print(s.check())\nadd_clue(x > 2)\nadd_clue(y > x)",
    "for k in (3, 2, 1, 0):\n    s.add(x <= k)\n    print(s.check())",
    "for clue in (x > 1, y > x, y < 5):\n    s.add(clue)\n    if s.check() == unsat:\n        break",
    "while s.check() == sat:\n    best = s.model()[x]\n    s.add(x > best)\nprint(best)",
    "print(s.check())\ns.add(x > 2)\nprint(s.check())\ns.add(y > x)\nprint(s.check())",
    COUNT.format("    s.add(Or(x != m[x], y != m[y]))"),
    COUNT.format("    s.add(Not(And(x == m[x], y == m[y])))"),
    "s.add(x == y)\n" + COUNT.format("    s.add(x != m[x])"),
    "z = Int('z')\ns.check()\nprint(s.model()[z])",
]


@pytest.mark.parametrize(("code", "program", "output"), FAULTS)
def test_a_fault_is_found_and_mended(code, program, output):
    problem = HOW_MANY if "n += 1" in program else None
    assert [finding.code for finding in check(HEAD + program, problem).alarms] == [code]
    assert assert_fix_converges(code, HEAD + program, problem).stdout == output


@pytest.mark.parametrize("program", FINE)
def test_right_code_gets_no_alarm(program):
    assert check(HEAD + program, HOW_MANY if "n += 1" in program else None).alarms == ()


@pytest.mark.parametrize(
    ("code", "program"),
    [
        ("truthy-check", "if s.check():\n    print(1)"),
        ("result-never-equal", "r = s.check()\nprint(r == 'sat')"),
        ("no-model", "print(s.model())"),
        ("wrong-blocking-clause", "while s.check() == sat:\n    print(s.model())"),
    ],
)
def test_found_without_running(code, program):
    assert [finding.code for finding in check(HEAD + program, run=False).alarms] == [code]


def test_listing_the_values_of_one_variable_is_no_partial_clause():
    program = HEAD + COUNT.format("    s.add(x != m[x])")
    assert check(program, "Two dials are set. How many different values can x have?").alarms == ()


@pytest.mark.parametrize(
    ("question", "is_wrong"),
    [
        ("What is the largest possible sum?", True),
        ("List all the sums.", True),
        ("Find a setting and give its sum.", False),
        ("Is there a setting?", False),
    ],
)
def test_one_model_is_wrong_only_if_more_is_asked(question, is_wrong):
    report = check(HEAD + "if s.check() == sat:\n    print(s.model().eval(x + y))", f"Two dials are set. {question}")
    assert ("one-model" in [finding.code for finding in report.alarms]) == is_wrong
