"""The translator, drafts, and the paper's pipelines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prefrag_engine.llm.client import Model
from prefrag_engine.llm.examples import OPEN_QUESTION, PUZZLE, STORY
from prefrag_engine.llm.hard_coding import hard_coded
from prefrag_engine.llm.knowledge import Knowledge
from prefrag_engine.llm.parts import with_changes_of
from prefrag_engine.llm.replies import read_proposal
from prefrag_engine.llm.solving import Pipeline, solve
from prefrag_engine.llm.versions import Version, fingerprint
from prefrag_engine.retrieval.pairs import Selection
from prefrag_engine.source import Source
from tests.llm.cases import CRASHING, PROBLEM, RIGHT, WRONG, FixedLibrary
from tests.scripted_model import ScriptedModel, fenced
from tests.support import checker, problem_of

KNOWLEDGE = Knowledge(FixedLibrary())


def solved(*steps, pipeline=Pipeline.GUARDED, knowledge=KNOWLEDGE, model="scripted", **others):
    with ScriptedModel(*steps) as server:
        asked = Model(server.endpoint(model))
        return solve(checker(), asked, problem_of(PROBLEM), knowledge, pipeline, **others), server


@pytest.mark.parametrize("worked", [PUZZLE, STORY, OPEN_QUESTION], ids=["puzzle", "story", "open"])
def test_the_prompts_examples_are_right(worked):
    version = Version.of(checker(), Source(worked.program), problem_of(worked.problem))
    assert (version.answer, version.report.alarms, hard_coded(checker(), version)) == (worked.answer, (), None)


@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        f"```\n{RIGHT}```",
        f"Here it is: ```Python\n{RIGHT.rstrip()}```\nIt prints:\n```\n(B)\n```",
        f"Before:\n{fenced(WRONG)}\nAfter:{fenced(RIGHT)}\nThe new line:{fenced('solver.add(melons == 13)')}",
        "1. The program\n" + "".join(f"   {line}\r\n" for line in fenced(RIGHT).splitlines()),
        fenced(RIGHT, "There are no errors in the loop, but one elsewhere."),
    ],
)
def test_a_program_is_found_in_many_forms_of_reply(reply):
    assert read_proposal(reply).program == RIGHT


LINES = ["a = 1", "b = 'x'  # why", 'b = "x"', "# note", "", "if a:", "    c = 2", "f(1,", "  2)", "s = '''", "'''"]
PROGRAMS = st.lists(st.sampled_from(LINES), max_size=8).map("\n".join)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(PROGRAMS, PROGRAMS, st.sampled_from(["\n", "\r\n"]))
def test_taking_only_the_changed_parts_keeps_the_new_meaning(old, new, newline):
    merged = with_changes_of(Source(old.replace("\n", newline)), Source(new))
    assert fingerprint(merged.python_text) == fingerprint(new)


def test_drafts_that_are_ill_posed_or_hard_coded_have_no_vote():
    ambiguous = RIGHT.replace('("A", 24)', '("A", 2 * 13)').replace('("C", 39)', '("C", 13 + 13)')
    drafts = [WRONG, CRASHING, "print('(C)')", "print('(C)')", "print('(C)')", RIGHT, RIGHT, ambiguous]
    solution, server = solved(*map(fenced, drafts), "NO CHANGE", drafts=len(drafts))
    votes = {draft.written.strip(): draft.vote for draft in solution.drafts}
    assert (votes[CRASHING.strip()], votes["print('(C)')"], votes[RIGHT.strip()]) == (None, None, "B")
    assert solution.answer == "B"
    assert sorted(request.body["temperature"] for request in server.requests[:8]) == [0] + [0.8] * 7


def test_a_hard_coded_translation_gives_no_answer():
    assert solved(fenced("print('(B)')"), "NO CHANGE")[0].answer is None


def test_a_translation_in_prose_is_asked_for_again():
    assert solved("It is 26.", fenced(RIGHT))[0].answer == "B"


def test_the_papers_fixer_takes_any_rewrite_for_three_rounds():
    steps = [fenced(program) for program in (RIGHT, WRONG, RIGHT, CRASHING, RIGHT)]
    solution, server = solved(*steps, pipeline=Pipeline.PREFRAG)
    assert (solution.fixing.best.source.text, len(server.requests)) == (CRASHING, 4)
    assert "checker" not in server.prompts[1]


@pytest.mark.parametrize(
    ("knowledge", "count", "bases"),
    [
        (Knowledge(FixedLibrary(), home="stories"), 8, {"stories"}),
        (Knowledge(FixedLibrary(), Selection(augmented=False), "puzzles"), 6, {"puzzles"}),
        (KNOWLEDGE, 8, {"puzzles", "stories"}),
    ],
)
def test_the_papers_choice_of_pairs(knowledge, count, bases):
    solution, server = solved("NO CHANGE", pipeline=Pipeline.PREFRAG, knowledge=knowledge, program=RIGHT)
    [made] = solution.fixing.rounds
    assert (len(made.hits), {hit.pair.seed.base for hit in made.hits}) == (count, bases)
    assert server.prompts[0].count("is the better one") == count


def test_logic_lm_refines_only_a_program_that_fails():
    assert solved(fenced(WRONG), pipeline=Pipeline.LOGIC_LM)[0].fixing.rounds == ()
    solution, server = solved(fenced(CRASHING), fenced(RIGHT), pipeline=Pipeline.LOGIC_LM)
    assert solution.answer == "B"
    assert "ZeroDivisionError" in server.prompts[1] and "eggs" not in server.prompts[1]


def test_logic_lm_gives_a_reasoning_model_one_round():
    steps = [fenced(CRASHING + f"x = {number}") for number in range(4)]
    assert len(solved(*steps, pipeline=Pipeline.LOGIC_LM, model="o3-mini")[0].fixing.rounds) == 1


def test_ltrag_retrieves_for_the_translator_too():
    _, server = solved(fenced(CRASHING), fenced(RIGHT), pipeline=Pipeline.LTRAG)
    assert ["eggs" in prompt for prompt in server.prompts] == [True, True]
