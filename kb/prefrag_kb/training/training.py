"""Trains the pattern model, and measures it on scenarios that it was not trained on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from prefrag_engine.context import Context
from prefrag_engine.patterns.model import Model, Tree
from prefrag_engine.patterns.outcomes import State
from prefrag_engine.patterns.suspects import Study
from prefrag_engine.problem.model import Problem
from prefrag_engine.problem.parse import parse_problem
from prefrag_engine.retrieval.embedder import Progress, quiet
from prefrag_engine.retrieval.pairs import Pair, Seed
from prefrag_engine.source import Source
from prefrag_kb.training.examples import Case, case, choices, digest
from prefrag_kb.training.fitting import Choice, fit_cues, fit_trees

Run = Callable[[Source, Problem], Context]

FOLDS = 5
FALSE_ALARMS = 0.01  # the share of held-out seeds that may be warned on, before the readers clear any sentence
SEED_WEIGHT = 3.0  # seeds are few beside their pairs, and a warning on one costs most


@dataclass(frozen=True)
class Figures:
    """All on held-out scenarios, and with no help from the sentence readers."""

    seeds: int
    seeds_warned: int
    silent: int  # rejected programs that show no symptom
    silent_located: int
    ill_posed: int
    ill_posed_located: int  # by the first suspect


def train(pairs: Sequence[Pair], run: Run, progress: Progress = quiet) -> tuple[Model, Figures]:
    cues, cases = held_out_cases(pairs, run, progress)
    return fit(cues, cases, progress)


def held_out_cases(pairs: Sequence[Pair], run: Run, progress: Progress) -> tuple[dict[str, float], list[Case]]:
    """The cues' weights, and every program as measured by weights that never saw its scenario."""
    seeds = list({pair.seed.id: pair.seed for pair in pairs}.values())
    problems = {seed.id: parse_problem(Source(seed.problem)).problem for seed in seeds}
    studies: dict[str, Study] = {}
    seen: list[Choice] = []
    for number, seed in enumerate(seeds, 1):
        progress("Reading seeds", number, len(seeds))
        studies[seed.id] = Study(run(seed.source, problems[seed.id]))
        seen += choices(seed, studies[seed.id])
    models = [Model(fit_cues([one for one in seen if _fold(one.scenario) != fold])) for fold in range(FOLDS)]

    def model_for(seed: Seed) -> Model:
        return models[_fold(seed.scenario)]

    cases = [case(seed, None, studies.pop(seed.id), model_for(seed)) for seed in seeds]
    for number, pair in enumerate(pairs, 1):
        progress("Reading pairs", number, len(pairs))
        context = run(pair.rejected, problems[pair.seed.id])
        if context.trace and context.trace.finished:
            cases.append(case(pair.seed, pair.flaws[0], Study(context), model_for(pair.seed)))
    return fit_cues(seen), cases


def fit(cues: dict[str, float], cases: Sequence[Case], progress: Progress = quiet) -> tuple[Model, Figures]:
    tops: list[tuple[Case, float, bool]] = []
    for fold in range(FOLDS):
        progress("Fitting with a part held out", fold + 1, FOLDS)
        model = _with_trees(cues, [one for one in cases if _fold(one.seed.scenario) != fold])
        for one in (one for one in cases if _fold(one.seed.scenario) == fold):
            scored = [(model.score(s), guilty is not False) for s, guilty in zip(one.suspects, one.guilty, strict=True)]
            tops.append((one, *max(scored, default=(float("-inf"), False))))
    of_seeds = sorted((score for one, score, _ in tops if one.flaw is None), reverse=True)
    threshold = round(max(0.0, of_seeds[int(FALSE_ALARMS * len(of_seeds))]) + 0.01, 2)
    silent = [hit and score >= threshold for one, score, hit in tops if one.flaw and one.state is State.ANSWERS]
    loud = [hit for one, _, hit in tops if one.flaw and one.state is not State.ANSWERS]
    warned = sum(score >= threshold for score in of_seeds)
    figures = Figures(len(of_seeds), warned, len(silent), sum(silent), len(loud), sum(loud))
    return replace(_with_trees(cues, cases), threshold=threshold), figures


def _with_trees(cues: dict[str, float], cases: Sequence[Case]) -> Model:
    return Model(cues, _trees(cases, for_slips=True), _trees(cases, for_slips=False))


def _trees(cases: Sequence[Case], for_slips: bool) -> list[Tree]:
    rows = [
        (suspect.facts, guilty, 1.0 if one.flaw else SEED_WEIGHT)
        for one in cases
        for suspect, guilty in zip(one.suspects, one.guilty, strict=True)
        if guilty is not None and bool(suspect.variant) == for_slips
    ]
    return fit_trees([row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows])


def _fold(scenario: str) -> int:
    return int(digest(scenario), 16) % FOLDS
