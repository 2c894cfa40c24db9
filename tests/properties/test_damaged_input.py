"""No damaged program or problem crashes the checker or makes a rule fail."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prefrag_engine.checker import Checker
from prefrag_engine.insight.options import option_insights
from prefrag_engine.insight.statements import statements
from prefrag_engine.settings import Settings
from tests.properties.common import PAIRS, examined, pair_ids, seed_ids, seeded
from tests.properties.mutations import CODE_GROUPS, WORD_GROUPS, damaged, truncated

randoms = st.integers(0, 2**32).map(Random)


@pytest.fixture(scope="module")
def impatient():
    """Damage can make a loop endless."""
    with Checker(Settings(retrieval=False, time_limit=1)) as checker:
        yield checker


def assert_sound(context, report):
    """Whatever an editor goes on to do with the result works too."""
    size = len(report.source.text)
    for finding in report.findings:
        assert finding.message
        assert 0 <= finding.span.start <= finding.span.end <= size
        for fix in finding.fixes:
            assert all(0 <= edit.span.start <= edit.span.end <= size for edit in fix.edits)
            assert report.source.edited(fix.edits).text != report.source.text, (finding.code, fix.title)
    if context.trace:
        list(statements(context)), list(option_insights(context))


@seeded(150)
@given(pair_ids, randoms)
def test_the_static_rules_take_any_half_typed_program(id, random):
    program, problem = PAIRS[id]
    program = truncated(program, random) if random.random() < 0.3 else damaged(program, random, CODE_GROUPS)
    assert_sound(*examined(program, problem, run=False))


@seeded(30)
@given(pair_ids, randoms)
def test_a_damaged_program_is_checked(impatient, id, random):
    program, problem = PAIRS[id]
    assert_sound(*examined(damaged(program, random, CODE_GROUPS), problem, using=impatient))


@seeded(20)
@given(seed_ids, randoms)
def test_a_damaged_problem_is_read(id, random):
    program, problem = PAIRS[id]
    for _ in range(3):
        problem = damaged(problem, random, WORD_GROUPS)
    assert_sound(*examined(program, problem))


@seeded(5)
@given(seed_ids, seed_ids)
def test_a_program_is_checked_against_the_wrong_problem(one, other):
    assert_sound(*examined(PAIRS[one][0], PAIRS[other][1]))
