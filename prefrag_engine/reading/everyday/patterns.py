"""Rules about everyone, which name no one: each kind needs a certain shape somewhere in the program."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prefrag_engine.logic.terms import Term
from prefrag_engine.reading.everyday.comparators import NEGATIONS
from prefrag_engine.reading.everyday.omissions import missing
from prefrag_engine.reading.everyday.coverage import is_permission
from prefrag_engine.reading.everyday.program import folded
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading
from prefrag_engine.reading.words import word_set
from prefrag_engine.syntax import callee

NEIGHBOURLY = word_set("next nxt prev previous pairwise tomorrow yesterday adjacent consecutive beside neighbours neighbors edges borders following succ window")


def _has_neighbours(study: Study) -> bool:
    syntax = study.syntax
    steps = (node for node in syntax.nodes(ast.BinOp) if isinstance(node.op, ast.Add | ast.Sub | ast.Mod))
    if syntax.nodes(ast.Slice) or NEIGHBOURLY & study.code_words or any(callee(call) in ("Abs", "abs", "zip") for call in syntax.nodes(ast.Call)):
        return True
    return any(_is_a_step(study, node) for node in steps) or any(len(piece.things) > 1 and piece.states and not piece.fits for piece in study.alignment.pieces)


def _is_a_step(study: Study, node: ast.BinOp) -> bool:
    is_counter = isinstance(study.syntax.parent(node), ast.Call) and callee(study.syntax.parent(node)) == "range"
    is_shown = any(isinstance(outer, ast.JoinedStr) for outer in study.syntax.ancestors(node))
    if is_counter or is_shown:
        return False
    return folded(node.right) in (1, 2) or isinstance(node.op, ast.Sub | ast.Mod) or bool(study.program.plain_numbers(node))


def _keeps_apart(term: Term) -> bool:
    if term.op == "distinct" or (term.op in ("<", ">") and term.args[1].op != "num"):
        return term.args[1].op not in ("num", "member") if len(term.args) == 2 else True
    return term.op in ("not", "xor", "=>", "ite", "at-most", "pble", "pbeq", "or", "+")


def _has_separation(study: Study) -> bool:
    """Whether any constraint that names no one keeps things apart."""
    for piece in study.alignment.pieces:
        if (not piece.fits or len(piece.things) < 2 or (piece.line and study.alignment.introduces(piece.line)) or len(study.program.constraints(piece.node)) > 1) and any(
            _keeps_apart(part) for one in study.program.constraints(piece.node)[:20] if one.term in study.stated_terms for part in one.term.walk()
        ):
            return True
    return False


@dataclass(frozen=True)
class Pattern:
    phrases: str
    is_present: Callable[[Study], bool]
    needs_denial: bool = True


PATTERNS = (
    Pattern("in a row|consecutive|back to back|next morning|next day|following day|following morning|days running|the day after|the morning after", _has_neighbours),
    Pattern("overlap|at the same time|at once|no two|share", _has_separation),
    Pattern("all different|are different|be different|need different|a different|one at a time|distinct", _has_separation, needs_denial=False),
)


def missing_patterns(study: Study) -> Iterator[Reading]:
    if not study.is_complete:
        return
    for pattern in PATTERNS:
        lines = [
            line
            for line in study.lines
            if line.says(pattern.phrases) and not line.asks and not is_permission(line)
            and (line.has(NEGATIONS) or not pattern.needs_denial)
        ]
        lines = [line for line in lines if len(study.alignment.names(line.named)) < 2 or pattern is PATTERNS[0]]
        lines = [line for line in lines if not any(piece.fits and len(piece.things) > 1 and line.spelling(min(piece.things & line.named, key=line.stems.index, default=next(filter(None, line.stems)))).istitle() for piece in study.alignment.own(line))]
        if lines and not pattern.is_present(study):
            yield missing(study, lines[0], None)
