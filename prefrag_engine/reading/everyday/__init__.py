"""Reads problems with no options, as people type them, by the names and numbers that they share with the code."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from prefrag_engine.context import Context
from prefrag_engine.findings import Verdict
from prefrag_engine.reading.everyday.bounds import wrong_bounds
from prefrag_engine.reading.everyday.numbers import wrong_numbers
from prefrag_engine.reading.everyday.omissions import omissions
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.everyday.tables import wrong_data, is_copied
from prefrag_engine.reading.everyday.domains import wrong_ranges
from prefrag_engine.reading.everyday.relations import wrong_relations
from prefrag_engine.reading.everyday.timing import wrong_timing
from prefrag_engine.reading.everyday.branches import swapped_branches
from prefrag_engine.reading.everyday.connectives import wrong_logic
from prefrag_engine.reading.everyday.goals import wrong_goals
from prefrag_engine.reading.everyday.wrong_names import wrong_names
from prefrag_engine.reading.everyday.patterns import missing_patterns
from prefrag_engine.reading.model import Reading

# A sentence gets the first fault found for it, so those that point at the cause come first.
CHECKS: tuple[Callable[[Study], Iterator[Reading]], ...] = (wrong_data, wrong_bounds, wrong_ranges, wrong_relations, wrong_timing, wrong_numbers, swapped_branches, wrong_logic, wrong_goals, wrong_names, omissions, missing_patterns)


def read(context: Context) -> list[Reading]:
    if context.problem is None or context.trace is None or context.problem.options or not context.trace.constraints:
        return []
    study = Study(context)
    faults: dict[object, Reading] = {}
    for check in CHECKS:
        for reading in check(study):
            faults.setdefault(reading.sentence, reading)
    return [faults.get(line.sentence) or _placed(study, line) for line in study.lines]


def _placed(study: Study, line: Line) -> Reading:
    pieces = [piece for piece in study.alignment.own(line) if piece.fits]
    constraints = tuple(one for piece in pieces for one in study.program.constraints(piece.node))
    return Reading(line.sentence, Verdict.SAME if is_copied(study, line) else Verdict.NOT_UNDERSTOOD, constraints)
