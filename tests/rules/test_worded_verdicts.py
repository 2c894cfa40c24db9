import pytest

from tests.support import alarms, fixed

PROGRAM = """
from z3 import *

frost, grit, open_road = Bools("frost grit open_road")
for claim in [grit, Not(open_road), Or(grit, open_road)]:
    s = Solver()
    s.add(frost, Implies(frost, grit))
    s.add(Not(claim))
    print("follows" if s.check() == unsat else "does not follow")
"""


def test_a_refutation_gets_no_warning():
    assert alarms(PROGRAM) == []


def test_a_search_for_a_witness_gets_no_warning():
    witness = PROGRAM.replace("add(Not(claim))", "add(claim)").replace("== unsat", "== sat")
    assert alarms(witness.replace('"follows"', '"possible"').replace("does not follow", "impossible")) == []


@pytest.mark.parametrize(
    ("right", "wrong", "marked"),
    [("add(Not(claim))", "add(claim)", "claim"), ("== unsat", "== sat", "s.check() == sat")],
)
def test_a_verdict_with_no_proof_is_found_and_mended(right, wrong, marked):
    faulty = PROGRAM.replace(right, wrong)
    assert alarms(faulty) == [("wrong-entailment-test", marked)]
    assert fixed(faulty).report.stdout == "follows\ndoes not follow\nfollows\n"
