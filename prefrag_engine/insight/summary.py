"""A report in a few words."""

from __future__ import annotations

from collections import Counter

from prefrag_engine.answers import printed_options
from prefrag_engine.findings import Report, Verdict
from prefrag_engine.insight.model import Tally

LONGEST_OUTPUT = 60


def tally(report: Report) -> Tally:
    stated = set(report.problem.sentences) if report.problem else set()
    counts = Counter(entry.verdict for entry in report.sentences if entry.sentence in stated)
    return Tally(counts[Verdict.SAME], counts[Verdict.DIFFERS], counts[Verdict.ABSENT], counts[Verdict.NOT_UNDERSTOOD])


def coverage(report: Report) -> str | None:
    """Such as "7 of 8 sentences encoded, 1 absent". Only a sentence shown to be the same counts as encoded."""
    counts = tally(report)
    if not counts.total:
        return None
    rest = (
        (counts.differs, "differs" if counts.differs == 1 else "differ"),
        (counts.absent, "absent"),
        (counts.not_understood, "not understood"),
    )
    head = f"{counts.same} of {counts.total} sentence{'s' * (counts.total != 1)} encoded"
    return ", ".join([head, *(f"{count} {word}" for count, word in rest if count)])


def answer(report: Report) -> str | None:
    """What the program printed; None if it was not run."""
    if report.stdout is None:
        return None
    if not report.finished:
        return "No answer: the program did not finish"
    chosen = printed_options(report.stdout, report.problem) if report.problem else None
    if chosen is not None:
        if len(chosen) > 1:
            return f"Several answers: {', '.join(chosen)}"
        return f"Answer: {chosen[0]}" if chosen else "No option is chosen"
    output = " · ".join(" ".join(line.split()) for line in report.stdout[:4096].splitlines() if line.strip())
    if len(output) > LONGEST_OUTPUT:
        output = output[: LONGEST_OUTPUT - 1] + "…"
    return f"Prints: {output}" if output else "Prints nothing"
