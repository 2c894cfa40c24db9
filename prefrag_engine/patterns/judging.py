"""Decides which suspects to report, given what the other rules have settled, doubted or noticed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from prefrag_engine.context import Context
from prefrag_engine.findings import Category, Finding, Fix, Verdict
from prefrag_engine.patterns.model import Model, chances
from prefrag_engine.patterns.outcomes import Change, Outcome, State
from prefrag_engine.patterns.suspects import Proposal, Study, Suspect
from prefrag_engine.patterns.trials import Trial, trials
from prefrag_engine.reading.verdicts import readings

MOST_SENTENCES, MOST_CONSTRAINTS = 80, 3000
# Another rule's hint on the same place is independent evidence. This is added to the logarithm of the odds.
DOUBT = 2.0
LEAD = 1.0  # likewise for the line that the solver picks from a contradiction
ASKING = 0.6  # of the chance that no suspect is at fault, the share that goes to how the question is put
LEAST_CHANCE = 0.85
# Where the program is surely wrong, a warning cannot be a false alarm; it can only be in the wrong place.
LEAST_CHANCE_IF_WRONG, LEAST_SECOND_CHANCE = 0.05, 0.1
# With no symptom to cure, the solver cannot vouch for an edit, so it needs more than a warning does.
LEAST_CHANCE_TO_EDIT = 0.95


@dataclass(frozen=True)
class Accusation:
    trial: Trial
    chance: float
    symptom: Finding | None  # shows that the program is wrong, wherever the fault lies
    doubt: Finding | None  # another rule's hint on the same place

    @property
    def suspect(self) -> Suspect:
        return self.trial.suspect

    @property
    def is_omission(self) -> bool:
        return self.doubt.category is Category.MISSING if self.doubt else self.suspect.is_omission

    @property
    def proposal(self) -> Proposal | None:
        """An edit that the solver allows and the wording prefers. Many edits cure a program by chance."""
        return self.trial.proposal if self.trial.proposal and self.trial.proposal.margin > 0 else None

    def fixes(self) -> tuple[Fix | None, ...]:
        """The hint's, then the pattern's own edit."""
        proposal, is_clear = self.proposal, not self.symptom and self.chance >= LEAST_CHANCE_TO_EDIT
        own = proposal.variant.fix() if proposal and (self.trial.change is Change.CURES or is_clear) else None
        return (*(self.doubt.fixes if self.doubt and (self.symptom or is_clear) else ()), own)


def accusations(context: Context, model: Model, hints: Sequence[Finding], symptom: Finding | None) -> list[Accusation]:
    """The likeliest first: one at most, or two where the program is surely wrong."""
    found = ranked(context, model, hints, symptom)
    limits = (LEAST_CHANCE_IF_WRONG, LEAST_SECOND_CHANCE) if symptom else (LEAST_CHANCE,)
    return [one for one, least in zip(found, limits, strict=False) if one.chance >= least]


def ranked(context: Context, model: Model, hints: Sequence[Finding], symptom: Finding | None) -> list[Accusation]:
    if not _can_be_judged(context):
        return []
    suspects, outcome = _study(context).suspects(model.preference), Outcome(context, bool(symptom))
    doubts = {suspect: next((hint for hint in hints if _is_about(hint, suspect)), None) for suspect in suspects}
    lead = symptom if outcome.state is State.NO_SOLUTION else None
    scores = [
        model.by_text(one) + DOUBT * bool(doubts[one]) + LEAD * bool(lead and _is_about(lead, one)) for one in suspects
    ]
    tried = trials(outcome, list(zip(scores, suspects, strict=True)))
    odds = chances([model.by_trial(trial) for trial in tried])
    found = [Accusation(one, chance, symptom, doubts[one.suspect]) for one, chance in zip(tried, odds, strict=True)]
    if symptom and not lead and outcome.question.sentence:
        asking = Trial(Suspect(outcome.question.sentence, {}, is_omission=False), {}, None, Change.UNKNOWN)
        found.append(Accusation(asking, ASKING * (1 - sum(odds)), symptom, None))
    return _merged(found)


def _merged(found: list[Accusation]) -> list[Accusation]:
    """A slip in a formula and a gap in it are one place, named by whichever is likelier."""
    places: dict[object, Accusation] = {}
    for one in sorted(found, key=lambda one: -one.chance):
        place = one.doubt or one.suspect.link or one.suspect.sentence
        first = places.get(place)
        places[place] = replace(first, chance=first.chance + one.chance) if first else one
    return sorted(places.values(), key=lambda one: -one.chance)


def _is_about(hint: Finding, suspect: Suspect) -> bool:
    if hint.category is Category.MISSING:
        return suspect.is_omission and hint.sentence == suspect.sentence
    return not suspect.is_omission and suspect.link is not None and hint.span.overlaps(suspect.link.formula.span)


def _can_be_judged(context: Context) -> bool:
    trace, problem = context.trace, context.problem
    if not (trace and trace.finished and problem and problem.sentences) or problem.doubt:
        return False
    return len(problem.sentences) <= MOST_SENTENCES and 0 < len(trace.constraints) <= MOST_CONSTRAINTS


def _study(context: Context) -> Study:
    faulted = {reading.sentence for reading in readings(context) if reading.fault}
    agreed = [one for one in readings(context) if one.verdict is Verdict.SAME and one.sentence not in faulted]
    code = {constraint.span: reading.sentence for reading in agreed for constraint in reading.constraints}
    return Study(context, {reading.sentence for reading in agreed}, code)
