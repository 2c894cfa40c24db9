"""Two models write a program for one problem, and a judge that is shown known pairs says which is better and why."""

from __future__ import annotations

import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from prefrag_engine.bench.items import Item
from prefrag_engine.bench.methods import problem_of
from prefrag_engine.bench.scoring import score
from prefrag_engine.checker import Checker
from prefrag_engine.findings import Category
from prefrag_engine.llm.client import Model
from prefrag_engine.llm.hard_coding import hard_coded
from prefrag_engine.llm.knowledge import Knowledge
from prefrag_engine.llm.prompts import joined
from prefrag_engine.llm.solving import translate
from prefrag_engine.llm.versions import Version, fingerprint
from prefrag_engine.problem.model import Problem
from prefrag_engine.retrieval.library import Library
from prefrag_engine.retrieval.pairs import EVERYDAY, PUZZLES, STORIES, Pair, Seed, Selection
from prefrag_engine.retrieval.results import execution_result
from prefrag_engine.retrieval.templates import fenced
from prefrag_engine.source import Source
from prefrag_kb.difference import are_equivalent
from prefrag_kb.written_pairs import pair_between, short_digest

JUDGE = "Two Z3Py programs were written for the last problem below. Decide which encodes it more faithfully."
REPLY = f"""\
Reply with three lines:
Better: 1 or 2
Category: the worse program's kind of mistake, one of {", ".join(Category)}
Reason: what is wrong with the worse program, in one to three sentences"""

BETTER = re.compile(r"(?im)^\W*better\W+(?:program\W+)?([12])\b(?! or)")
CATEGORY = re.compile(r"(?im)^\W*category\W+(\w+)")
REASON = re.compile(r"(?ims)^\W*reason\W*?:[\s*]*(.+)")
LONGEST_REASON = 1200


class Discard(StrEnum):
    NO_PROGRAM = "a model wrote no program"
    ALIKE = "the two programs mean the same"
    NEITHER_RIGHT = "neither program gives the right answer"
    NO_VERDICT = "the judge gave no verdict with a reason"
    CONTRADICTED = "execution contradicts the judge"


@dataclass(frozen=True)
class Panel:
    first: Model
    second: Model
    judge: Model


def sample(items: Sequence[Item], count: int) -> list[Item]:
    """Drawn at random, but always alike, and a larger sample holds every smaller one."""
    shuffled = list(items)
    random.Random(0).shuffle(shuffled)
    return shuffled[:count]


def augment(checker: Checker, library: Library, panel: Panel, item: Item, base: str | None = None) -> Pair | Discard:
    """No model sees the item's answer. Raises ModelError or RetrievalUnavailableError."""
    problem = problem_of(item)
    assert problem
    programs = [translate(model, problem)[0] for model in (panel.first, panel.second)]
    if not all(programs):
        return Discard.NO_PROGRAM
    if zlib.crc32(item.id.encode("utf-8", "replace")) % 2:  # judges favour a position
        programs.reverse()
    versions = [Version.of(checker, Source(program), problem) for program in programs]
    if _are_alike(*versions):
        return Discard.ALIKE
    is_right = [_is_right(checker, item, version) for version in versions]
    if not any(is_right):
        return Discard.NEITHER_RIGHT
    base = base or _base_for(problem)
    knowledge = Knowledge(library, Selection((base,), augmented=False, without_problems=(problem.as_text(),)))
    reply = panel.judge.ask_whole(_prompt(problem, versions, knowledge, panel.judge.endpoint.pair_tokens)).text
    verdicts, reason = BETTER.findall(reply), REASON.search(reply)
    if not (verdicts and reason):
        return Discard.NO_VERDICT
    better = int(verdicts[-1]) - 1
    if not is_right[better]:
        return Discard.CONTRADICTED
    categories = [Category(word) for word in map(str.lower, CATEGORY.findall(reply)[:1]) if word in list(Category)]
    return _pair(problem, base, versions[better], versions[1 - better], categories, _unnumbered(reason[1], better + 1))


def _are_alike(first: Version, second: Version) -> bool:
    if fingerprint(first.source.text) == fingerprint(second.source.text):
        return True
    ours, theirs = first.context.trace, second.context.trace
    return bool(ours and theirs and ours.checks and are_equivalent(ours, theirs, first.context.prover))


def _is_right(checker: Checker, item: Item, version: Version) -> bool:
    report = version.report
    return report.finished and score(item, report.problem, report.stdout).strict and not hard_coded(checker, version)


def _base_for(problem: Problem) -> str:
    options = {option.sentence.text.lower().rstrip(".") for option in problem.options}
    return STORIES if {"true", "false"} <= options else PUZZLES if options else EVERYDAY


def _prompt(problem: Problem, versions: Sequence[Version], knowledge: Knowledge, tokens: int) -> str:
    results = [execution_result(version.context) for version in versions]
    shown = knowledge.within_budget(problem.as_text(), versions[0].source.text, results[0], (), tokens)
    programs = (
        f"=== Program {number}\n{fenced(version.source.text, 'python')}\nRunning it gives:\n{fenced(result)}"
        for number, (version, result) in enumerate(zip(versions, results, strict=True), 1)
    )
    examples = (f"=== A known mistake, from another problem\n{one.text}" for one in shown)
    return joined(JUDGE, *examples, f"=== The problem\n{problem.as_text()}", *programs, REPLY)


def _unnumbered(reason: str, better: int) -> str:
    """A prompt may show the pair in the other order."""

    def by_merit(found: re.Match[str]) -> str:
        return "the better program" if int(found[1]) == better else "the worse program"

    words = " ".join(re.sub(r"(?i)\bprogram ([12])\b", by_merit, reason).split())[:LONGEST_REASON]
    return words[:1].upper() + words[1:]


def _pair(
    problem: Problem, base: str, chosen: Version, rejected: Version, categories: Sequence[Category], reason: str
) -> Pair:
    name = f"augmented-{short_digest(problem.as_text(), chosen.source.text)}"
    seed = Seed(name, base, name, problem.as_text(), chosen.source.text, execution_result(chosen.context))
    pair_id, result = f"{name}/{short_digest(rejected.source.text)}", execution_result(rejected.context)
    return replace(pair_between(pair_id, seed, rejected.source.text, result, categories, reason), augmented=True)
