"""Code that has one thing of a kind where its sentence names another."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from prefrag_engine.reading.everyday.coverage import support
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.pieces import Part, Piece
from prefrag_engine.reading.everyday.reports import mismatch, replacing, shown
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading

POINTERS = ("i", "me", "my", "we", "only", "other", "except", "but", "rest", "else")
WELL_PLACED = 0.75


def wrong_names(study: Study) -> Iterator[Reading]:
    alignment = study.alignment
    for piece in alignment.pieces if alignment.placed_share >= WELL_PLACED else ():
        if not piece.states or piece.fits or not piece.things:
            continue
        lines = [line for line in piece.rivals if _swap(study, piece, line) and not alignment.introduces(line)]
        if len(lines) == 1 and (swap := _swap(study, piece, lines[0])):
            line, (written, meant) = lines[0], swap
            leaves = (one for one in study.program.parts(piece.node) if isinstance(one, ast.Name | ast.Constant))
            nodes = [one for one in leaves if study.program.words(one) == {written}]
            if len(nodes) == 1:
                text = study.spelled_like(nodes[0], meant)
                code, said = shown(study.program, nodes[0]), line.spelling(meant)
                message = (
                    f"This is about something else than its sentence: it has {code} where the problem says {said}."
                )
                yield mismatch(
                    study.program,
                    line,
                    "wrong-entity",
                    nodes[0],
                    message,
                    replacing(study.program, nodes[0], text) if text else None,
                )


def _swap(study: Study, piece: Piece, line: Line) -> tuple[str, str] | None:
    """The one thing that only the code has, and the one that only the sentence has."""
    alignment = study.alignment
    others = [one for one in support(study, line) if one is not piece and one.fits and one.line is line]
    foreign = sorted(piece.things - line.named - line.carried)
    lost = sorted(alignment.things(line).difference(piece.words, piece.around, *(one.words for one in others)))
    shared = len(piece.things & line.named) + len((piece.numbers - {0, 1}) & line.values)
    if (
        len(foreign) != 1
        or len(lost) != 1
        or not shared
        or line.asks
        or (line.has(POINTERS) and piece.part is Part.RULE)
    ):
        return None
    return (foreign[0], lost[0]) if study.are_alike(foreign[0], lost[0]) else None
