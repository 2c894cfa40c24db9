"""Pairs whose two programs were both written out: a fix that the user made, or a pair from another collection."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from prefrag_engine.checker import Checker
from prefrag_engine.findings import Category, Finding
from prefrag_engine.limits import InputError
from prefrag_engine.logic.prover import Prover
from prefrag_engine.problem.model import Sidecar
from prefrag_engine.retrieval.pairs import UNNAMED, USER, Flaw, Pair, Seed
from prefrag_engine.retrieval.results import execution_result
from prefrag_engine.rules.base import Rank
from prefrag_engine.rules.registry import BY_CODE
from prefrag_engine.source import Edit, Source, Span
from prefrag_kb.alignment import align
from prefrag_kb.builder import Builder, UnfitSeedError, seed_of
from prefrag_kb.difference import are_equivalent
from prefrag_kb.operators.subject import quoted
from prefrag_kb.seed_files import SeedFile

MOST_FLAWS = 8  # programs that differ in more places were written apart, and their differences are not flaws
DECLARES = re.compile(r"\b(?:\w+Sort|Function|Consts?|(?:Int|Real|Bool|BitVec)(?:s|Vector)?)\(")
QUERIES = re.compile(r"\.(?:check|push|pop|model|minimize|maximize)\(|\b(?:un)?sat\b")


def pair_between(
    id: str, seed: Seed, rejected: str, result: str, categories: Sequence[Category] = (), explanation: str = ""
) -> Pair:
    """Each run of changed lines is a flaw. Its category is guessed, and kept within `categories` if any are given."""
    wrong = Source(rejected)
    changes = _changes(seed.source, wrong)
    flaws = [_flaw(seed.source, right, wrong, span, result) for right, span in changes]
    flaws = [flaw for flaw in flaws if _bare(seed.source[flaw.right_span]) != _bare(wrong[flaw.span])]
    if len(flaws) > MOST_FLAWS:
        flaws = []
    edits = tuple(Edit(right, wrong[span]) for right, span in changes)
    return Pair(id, seed, edits, result, _within(flaws, categories), explanation=explanation)


def pair_of_fix(
    checker: Checker, before: Source, after: Source, sidecar: Sidecar | None, category: Category | None, note: str
) -> Pair:
    """Runs both programs. Raises an InputError if the second fails, or if Z3 shows that they mean the same."""
    problem = sidecar.problem if sidecar else None
    name = (
        f"{after.path.stem if after.path else 'fix'}-{short_digest(after.text, problem.as_text() if problem else '')}"
    )
    file = SeedFile(name, USER, name, after, sidecar)
    try:
        subject = Builder(checker).subject(file)
    except UnfitSeedError as error:
        raise InputError(f"the second program must be the correct one, but {error}") from error
    context, report = checker.examine(Source(before.python_text, before.path), problem)
    seed, result = seed_of(file, subject.context), execution_result(context)
    id = f"{name}/fix-{short_digest(before.text)}"
    pair = pair_between(id, seed, context.source.text, result, [category] if category else (), note)
    if context.trace and are_equivalent(subject.trace, context.trace, Prover()):
        raise InputError("the two programs mean the same and print the same, so there is no fix to record")
    sentences = align(subject)
    flaws = []
    for flaw in pair.flaws or [Flaw(UNNAMED, Category.INCONSISTENT, Span(0, 0), Span(0, 0), None, "")]:
        stated = (sentence.text for span, sentence in sentences.items() if span.overlaps(flaw.right_span))
        flaws.append(_named(replace(flaw, sentence=next(stated, None)), report.alarms, category))
    return replace(pair, flaws=tuple(flaws))


def short_digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:8]


def _named(flaw: Flaw, alarms: Sequence[Finding], category: Category | None) -> Flaw:
    """Takes its kind from the checker, if that reports the place."""
    for alarm in alarms:
        is_about_it = alarm.span.overlaps(flaw.span) or (alarm.sentence and alarm.sentence.text == flaw.sentence)
        if is_about_it and BY_CODE[alarm.code].rank < Rank.CRASH and category in (None, alarm.category):
            return replace(flaw, kind=alarm.code, category=alarm.category)
    return flaw


def _changes(right: Source, wrong: Source) -> list[tuple[Span, Span]]:
    ours, theirs = ([*source.line_starts, len(source.text)] for source in (right, wrong))
    old = [right.text[start:end] for start, end in pairwise(ours)]
    new = [wrong.text[start:end] for start, end in pairwise(theirs)]
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(Span(ours[a], ours[b]), Span(theirs[c], theirs[d])) for tag, a, b, c, d in opcodes if tag != "equal"]


def _flaw(right: Source, right_span: Span, wrong: Source, span: Span, result: str) -> Flaw:
    meant, written = _without_comments(right[right_span]), _without_comments(wrong[span])
    if DECLARES.search(meant + written):
        category = Category.DECLARATION
    elif "NameError" in result and written:
        category = Category.PREDICATE
    elif QUERIES.search(meant + written):
        category = Category.QUERY
    else:
        category = Category.INCONSISTENT if written else Category.MISSING
    if not written:
        why = f"{quoted(meant)} is left out."
    else:
        why = f"{quoted(written)} should be {quoted(meant)}." if meant else f"{quoted(written)} should not be there."
    return Flaw(UNNAMED, category, span, right_span, None, why)


def _within(flaws: list[Flaw], categories: Sequence[Category]) -> tuple[Flaw, ...]:
    """Every given category has a flaw, if only one with no place, and no flaw has another category."""
    if not categories:
        return tuple(flaws)
    lacking = [category for category in categories if all(flaw.category is not category for flaw in flaws)]
    placed = [
        flaw if flaw.category in categories else replace(flaw, category=lacking.pop(0) if lacking else categories[0])
        for flaw in flaws
    ]
    return (*placed, *(Flaw(UNNAMED, category, Span(0, 0), Span(0, 0), None, "") for category in lacking))


def _without_comments(code: str) -> str:
    return re.sub(r"(?m)(?:^|\s)#[^'\"\n]*$|^\s*#.*", "", code).strip()


def _bare(code: str) -> str:
    return "".join(_without_comments(code).split())
