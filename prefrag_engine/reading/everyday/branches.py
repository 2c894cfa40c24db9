"""`If(condition, one, other)` with its two numbers the wrong way round."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from prefrag_engine.reading.everyday.comparators import NEGATIONS
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.quantities import Number
from prefrag_engine.reading.everyday.reports import mismatch, shown, swapping
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading
from prefrag_engine.syntax import callee

WAIVERS = ("waived", "free", "dropped")


def swapped_branches(study: Study) -> Iterator[Reading]:
    program = study.program
    for call in study.syntax.nodes(ast.Call):
        if callee(call) != "If" or len(call.args) != 3:
            continue
        condition, then, otherwise = call.args
        values = [program.plain_numbers(branch) for branch in (then, otherwise)]
        piece = study.alignment.piece_of(condition)
        if piece is None or piece.line is None or any(len(one) != 1 for one in values):
            continue
        line = piece.line
        if _is_met_by_the_words(study, line, condition) and _belongs_otherwise(line, values[0][0], values[1][0]):
            when, gives, meant = (shown(program, part) for part in call.args)
            message = f"The branches are swapped. When {when}, the code gives {gives}; the problem gives {meant}."
            fix = swapping(program, then, otherwise, "Swap the branches")
            yield mismatch(program, line, "wrong-implication", call, message, fix)


def _is_met_by_the_words(study: Study, line: Line, condition: ast.expr) -> bool:
    """Whether the condition is the case that the sentence speaks of, and not its opposite."""
    if line.has(NEGATIONS | {"unless", "non", "except"}):
        return False
    term = study.program.term(condition)
    if term is not None and term.op == "app":
        words = study.program.words(condition)
        return bool(words) and all(named in line.stems and not line.spelling(named).startswith("un") for named in words)
    if term is None or term.op not in ("<", "<=", ">", ">=") or len(line.limits) != 1:
        return False
    ((number, limit),) = line.limits.items()
    return term.args[1].value in number.values and limit.op[0] == term.op[0]


def _belongs_otherwise(line: Line, then: Number, otherwise: Number) -> bool:
    """Whether the sentence gives the `otherwise` value to the case that it names."""
    for at, word in enumerate(line.words):
        if word in WAIVERS and otherwise == 0 and then > 1:
            return all(number.start > at for number in line.limits) and not line.has(("otherwise", "else"))
        if word in ("instead", "otherwise", "rather"):
            before = [one for one in line.stated if one.start < at and one not in line.limits]
            after = [one for one in line.stated if one.start > at and one not in line.limits]
            return len(before) == len(after) == 1 and otherwise in before[0].values and then in after[0].values
    return False
