"""Every reported conflict is unsatisfiable and minimal when its own lines are put to Z3, with none of our code."""

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st

from prefrag_engine.checker import Checker
from prefrag_engine.settings import Settings
from tests.properties.common import examined, seeded

HEAD = """\
from z3 import *
a, b, c = Ints("a b c")
p, q = Bools("p q")
Shade, (dark, light) = EnumSort("Shade", ["dark", "light"])
wall, door = Consts("wall door", Shade)
s = Solver()
"""
TAIL = "for n in (1, 2, 3):\n    print(n, s.check(c == n) == sat)\n"

numbers = st.sampled_from(["a", "b", "c", "a + 1", "b + c", "2 * b"])
signs = st.sampled_from(["<", "<=", "==", ">", "!="])
atoms = st.one_of(
    st.builds("{} {} {}".format, numbers, signs, numbers | st.integers(0, 3)),
    st.sampled_from(
        ["p", "q", "Not(p)", "Not(q)", "wall == dark", "wall != door", "door == dark", "Distinct(a, b, c)"]
    ),
)
formulas = st.one_of(
    atoms,
    st.builds("{}({}, {})".format, st.sampled_from(["Or", "And", "Implies", "Xor"]), atoms, atoms),
    st.builds("AtMost({}, {}, {}, 1)".format, atoms, atoms, atoms),
)


@pytest.fixture(scope="module")
def only_conflicts():
    with Checker(Settings(retrieval=False, select=("contradictory-premises",))) as checker:
        yield checker


def is_satisfiable(lines):
    context = z3.Context()
    shade, (dark, light) = z3.EnumSort("Shade", ["dark", "light"], context)
    names = {name: z3.Int(name, context) for name in "abc"} | {name: z3.Bool(name, context) for name in "pq"}
    names |= {name: z3.Const(name, shade) for name in ("wall", "door")} | {"dark": dark, "light": light}
    solver = z3.Solver(ctx=context)
    solver.add([eval(line, {**vars(z3), **names}) for line in lines])
    return {"sat": True, "unsat": False}[str(solver.check())]


@seeded(25)
@given(st.lists(formulas, min_size=8, max_size=16, unique=True))
def test_a_conflict_is_reported_when_there_is_one_and_is_minimal(only_conflicts, lines):
    program = HEAD + "".join(f"s.add({line})\n" for line in lines) + TAIL
    report = examined(program, None, using=only_conflicts)[1]
    assert len(report.findings) == (0 if is_satisfiable(lines) else 1)
    for finding in report.findings:
        spans = [finding.span, *(note.span for note in finding.related)]
        conflict = [lines[report.source.line_of(span.start) - HEAD.count("\n") - 1] for span in spans]
        assert not is_satisfiable(conflict)
        assert all(is_satisfiable(conflict[:at] + conflict[at + 1 :]) for at in range(len(conflict)))
