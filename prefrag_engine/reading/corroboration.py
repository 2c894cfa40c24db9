"""Free-form text is easily misread, so a warning about a problem with no options needs the program to bear it out."""

from __future__ import annotations

from prefrag_engine.analysis.effects import has_other_solutions, sampled_checks
from prefrag_engine.analysis.question import Asks, read_question
from prefrag_engine.context import Context
from prefrag_engine.reading.model import Fault, Reading
from prefrag_engine.source import OverlappingEditsError
from prefrag_engine.syntax import Syntax

MOST_TRIED = 3  # each costs a run


def corroborated(context: Context, readings: list[Reading]) -> list[Reading]:
    assert context.problem and context.trace
    if context.problem.options or not context.trace.finished:
        return readings
    # A case on which code and sentence differ is evidence enough, though it may not show in the output.
    faults = [one.fault for one in readings if one.fault and one.fault.confident and not one.counterexample]
    refuted = [fault for fault in faults if fault.is_slight and not fault.fixes and not _is_too_loose(context)]
    # With several faults, one may hide what mending another would do.
    if len(faults) <= MOST_TRIED and not any(_mending_shows(context, fault) for fault in faults if fault.fixes):
        refuted += [fault for fault in faults if fault.fixes]
    return [one.as_hint() if one.fault in refuted else one for one in readings]


def _is_too_loose(context: Context) -> bool:
    """The question asks for the solution, and there are several."""
    solving = (check for check in sampled_checks(context)[:1] if check.model_read and not check.optimizes)
    is_asked = read_question(context.problem).asks is Asks.SOLUTION
    return is_asked and any(has_other_solutions(context, check) for check in solving)


def _mending_shows(context: Context, fault: Fault) -> bool:
    """Whether the mended program still runs, and prints something else; True if that cannot be tried."""
    assert context.trace
    try:
        mended = Syntax(context.source.edited(fault.fixes[0].edits))
    except OverlappingEditsError:
        return True
    trace = context.run(mended) if context.run and not mended.error else None
    return trace is None or (not trace.crashes and trace.stdout != context.trace.stdout)
