import pytest

from tests.support import context_of

HEAD = 'from z3 import *\nx = Int("x")\ns = Solver()\ns.add(x > 0)\n'


@pytest.mark.parametrize(
    ("program", "premises", "queries"),
    [
        ("s.check(x == 1)\ns.check(x == 2)", [], ["x == 1", "x == 2"]),
        ("s.check(x == 1)\ns.check(x == 1)", [], ["x == 1"]),
        ("s.add(x < 9)\ns.check()\ns.model()", ["x < 9"], []),
        ("s.add(x < 9)\ns.check()", [], []),
        ("goal = x < 9\ns.add(Not(goal))\ns.check()", [], ["Not(goal)"]),
        ("for k in (1, 2):\n    s.add(x == k)\n    s.check()", [], ["x == k"]),
        ("s.add(x < 3)\nwhile s.check() == sat:\n    s.add(x != s.model()[x])", ["x < 3"], ["x != s.model()[x]"]),
        ("s.check()\ns.add(x < 9)\nfor k in (1, 2, 3):\n    s.check(x == k)", ["x < 9"], ["x == k"]),
        ("s.add(x == 1)\ns.check()\ns.add(Not(x == 1))\ns.check()", [], ["x == 1", "Not(x == 1)"]),
    ],
)
def test_premises_are_told_from_queries(program, premises, queries):
    context = context_of(HEAD + program)

    def written(role):
        return list(dict.fromkeys(context.source[one.span] for one in context.trace.constraints if one.role == role))

    assert (written("premise"), written("query")) == (["x > 0", *premises], queries)
