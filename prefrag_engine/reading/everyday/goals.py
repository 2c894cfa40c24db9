"""What the problem asks for: the least or the most, and of which quantity."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.program import name_of
from prefrag_engine.reading.everyday.reports import mismatch, replacing, shown
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading
from prefrag_engine.reading.words import word_set
from prefrag_engine.syntax import callee

GOALS = dict.fromkeys(
    word_set("cheapest cheaply fewest least smallest shortest lowest earliest soonest quickest lightest minimum minimal minimise minimize minimising minimizing"),
    "minimize",
) | dict.fromkeys(
    word_set("most largest biggest longest highest greatest latest heaviest maximum maximal maximise maximize maximising maximizing"), "maximize"
)
AS_POSSIBLE = dict.fromkeys(word_set("little few small short low early soon cheap"), "minimize") | dict.fromkeys(
    word_set("much many large big high late long"), "maximize"
)
# The least of what is left is the most of what is used, so these can rightly be written either way.
COMPLEMENTS = word_set("""left leftover over waste wasted unused spare remaining empty idle miss missed missing out off save saved
    saving savings change behind unmet unhappy disappointed broken violated dropped drop remove removed evenly fairly""")


def wrong_goals(study: Study) -> Iterator[Reading]:
    calls = [call for call in study.syntax.nodes(ast.Call) if callee(call) in ("minimize", "maximize") and call.args]
    wishes = [(line, at, goal) for line in study.lines for at, goal in _wishes(line)]
    if calls and wishes and len({goal for _, _, goal in wishes}) == 1:
        line, at, goal = wishes[-1]
        call, is_complement = calls[0], any(one.has(COMPLEMENTS - {"out", "over"}) for one, _, _ in wishes)
        is_signed = any(part.op == "-" or (part.op == "num" and part.value < 0) for term in study.program.terms(call.args[0]) for part in term.walk())
        is_named = bool(study.program.words(call.args[0]) & line.named) and isinstance(call.args[0], ast.Name)
        if all(callee(one) != goal for one in calls) and not is_complement and (is_named or not is_signed):
            text = study.syntax.text(call.func).replace(name_of(call.func), goal)
            message = f'The code has {shown(study.program, call)}, but the problem asks for "{line.quote(at, min(at + 3, len(line.words) - 1) or 1)}".'
            yield mismatch(study.program, line, "reversed-order", call, message, replacing(study.program, call.func, text))


def _wishes(line: Line) -> Iterator[tuple[int, str]]:
    words = line.words
    for at, word in enumerate(words):
        if word in AS_POSSIBLE and words[at - 1] == "as" and ("possible" in words[at:] or words[-2:-1] == ["can"]):
            yield at - 1, AS_POSSIBLE[word]
        elif word in GOALS and "at" not in words[max(0, at - 2) : at] and not _is_a_limit(line, at):
            if line.asks or word.startswith(("minimi", "maximi")) or line.has(("want", "find", "like", "goal", "aim")):
                yield at, GOALS[word]


def _is_a_limit(line: Line, at: int) -> bool:
    return any(0 <= number.start - at <= 3 for number in line.limits)
