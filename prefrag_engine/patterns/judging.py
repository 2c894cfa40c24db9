"""Decides which suspects to report, given what the sentence readers have settled or doubted."""

from __future__ import annotations

from dataclasses import dataclass

from prefrag_engine.context import Context
from prefrag_engine.findings import Verdict
from prefrag_engine.patterns.model import Model
from prefrag_engine.patterns.outcomes import Change, State
from prefrag_engine.patterns.suspects import Study, Suspect
from prefrag_engine.reading.model import Fault, Reading
from prefrag_engine.reading.verdicts import readings

MOST_SENTENCES, MOST_CONSTRAINTS = 80, 3000
# Scores are logarithms of odds. A reader's doubt about the same sentence is independent evidence.
DOUBT = 2.0
LEAST_SCORE_IF_WRONG = -4.0
LEAST_SECOND_SCORE = -2.0


@dataclass(frozen=True)
class Accusation:
    suspect: Suspect
    score: float
    is_surely_wrong: bool  # the program, wherever the fault lies
    doubt: Fault | None  # a reader's hint on the same sentence


def accusations(context: Context, model: Model) -> list[Accusation]:
    """The likeliest first: one at most, or two where the program is surely wrong."""
    if not _can_be_judged(context):
        return []
    found = readings(context)
    doubts = {one.sentence: one.fault for one in found if one.fault and not one.fault.confident}
    study = _study(context, [one for one in found if one.sentence not in doubts])
    is_wrong = study.outcome.state is not State.ANSWERS
    suspects = [one for one in study.slips(model.preference) if is_wrong or one.change is not Change.BREAKS]
    if context.trace and not context.trace.partial and study.outcome.state is not State.CONTRADICTORY:
        suspects += study.omissions()
    ranked = sorted(
        (
            Accusation(one, model.score(one) + DOUBT * (one.sentence in doubts), is_wrong, doubts.get(one.sentence))
            for one in suspects
        ),
        key=lambda accusation: -accusation.score,
    )
    if not ranked or ranked[0].score < (LEAST_SCORE_IF_WRONG if is_wrong else model.threshold):
        return []
    others = (one for one in ranked if one.suspect.sentence != ranked[0].suspect.sentence)
    second = next(others, None) if is_wrong else None
    return [ranked[0], second] if second and second.score >= LEAST_SECOND_SCORE else ranked[:1]


def _can_be_judged(context: Context) -> bool:
    trace, problem = context.trace, context.problem
    if not (trace and trace.finished and problem and problem.sentences) or problem.doubt:
        return False
    return len(problem.sentences) <= MOST_SENTENCES and 0 < len(trace.constraints) <= MOST_CONSTRAINTS


def _study(context: Context, undoubted: list[Reading]) -> Study:
    settled = [reading for reading in undoubted if reading.verdict is not Verdict.NOT_UNDERSTOOD]
    code = {constraint.span for reading in settled for constraint in reading.constraints}
    return Study(context, {reading.sentence for reading in settled}, code)
