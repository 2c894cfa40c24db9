"""`kb augment` and `kb build --llm` against scripted models."""

from pathlib import Path

import pytest

from prefrag_engine.retrieval.shelf import Shelf
from prefrag_kb.library import user_shelf
from tests.bench.data import asks, van_in, vans, write
from tests.kb.helpers import PROBLEM, PROGRAM
from tests.llm.cases import CRASHING, RIGHT, WRONG
from tests.scripted_model import ScriptedModel, failure, fenced

KEY = "sk-test-0123456789"


def first_model(prompt):
    """Writes the right program but for van 4, and as judge prefers it but for vans 1 and 2."""
    van = van_in(prompt)
    if asks(prompt) == "translate":
        return fenced(CRASHING if van == 4 else RIGHT)
    right = 1 if prompt.index("== 13") < prompt.index("== 12") else 2
    verdict = f"Better: {3 - right if van == 1 else right}\nCategory: inconsistent\nReason: Program {3 - right} has 12."
    return "Hard to say." if van == 2 else verdict


def second_model(prompt):
    return fenced(RIGHT.replace("melons == 13", "melons == 6 + 7") if van_in(prompt) == 3 else WRONG)


def test_only_verdicts_that_execution_bears_out_become_pairs(cli, monkeypatch):
    monkeypatch.setenv("PREFRAG_API_KEY", KEY)
    with ScriptedModel(first_model) as first, ScriptedModel(second_model) as second:
        others = ["--second-model", "other", "--second-base-url", second.url]
        words = ["kb", "augment", "--data", write("vans.jsonl", vans(5)), *first.flags, *others]
        status, out, _ = cli(*words)
        assert cli(*words)[1].endswith("Paid for 0 tokens\n")
    [pair] = user_shelf()
    assert (status, pair.augmented, pair.seed.base, pair.categories) == (0, True, "puzzles", ("inconsistent",))
    assert (pair.seed.program, pair.rejected.text, pair.explanation) == (RIGHT, WRONG, "The worse program has 12.")
    for discard in ("execution contradicts", "the judge gave no verdict", "the two programs mean", "neither program"):
        assert f"Discarded 1: {discard}" in out
    judged = [prompt for prompt in first.prompts if asks(prompt) == "judge"]
    assert len(judged) == 3 and all("A known mistake" in prompt and "cow" not in prompt for prompt in judged)
    assert not any("authorization" in request.headers for request in second.requests)


def test_a_failed_request_is_reported(cli):
    with ScriptedModel(failure(500)) as server:
        status, _, err = cli("kb", "augment", "--data", write("v.jsonl", vans(1)), *server.flags, "--second-model", "b")
    assert status == 2 and "1 problem failed" in err


@pytest.fixture
def build(cli):
    Path("talks.py").write_text(PROGRAM)
    Path("talks.md").write_text(PROBLEM)
    return lambda *words: cli("kb", "build", "--from", "talks.py", "--out", "pairs", "--llm", *words)


def test_a_model_that_proposes_nothing_is_named(build):
    with ScriptedModel("I would rather talk about melons.") as server:
        status, _, err = build(*server.flags)
    assert status == 2 and "proposed no fault" in err and not Path("pairs").exists()


def test_the_model_proposes_faults_and_only_real_ones_are_kept(build):
    perturbed = """
        1. changed: Nobody shares a slot.
        1. code: Distinct(cleo, ben, ada)
        2. means: Ada speaks before Ben.
        2. **changed**: Ada speaks after Ben.
        2. **code**: `ada > ben`
        3. changed: Cleo is absent.
        3. code: Absent(cleo)
    """
    with ScriptedModel(
        lambda prompt: perturbed if "careless" in prompt else "- ada: ada_slot, ben, not a name"
    ) as server:
        assert build(*server.flags)[0] == 0
    flaws = {
        (pair.rejected[flaw.span], flaw.category) for pair in Shelf(Path("pairs/user.jsonl")) for flaw in pair.flaws
    }
    assert {code for code, category in flaws if category == "inconsistent"} == {"ada > ben"}
    renamed = {code for code, category in flaws if category == "predicate"}
    assert "ada_slot < ben" in renamed and not any("ben < ben" in code or "not a name" in code for code in renamed)
    assert len(server.requests) == 2


def test_building_stops_at_a_wrong_key(build):
    with ScriptedModel(failure(401)) as server:
        status, _, err = build(*server.flags)
    assert status == 2 and "wants a key" in err and not Path("pairs").exists()
