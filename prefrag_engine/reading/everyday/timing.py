"""Slips with intervals: a start held to a deadline, and ends that touch taken for an overlap."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from prefrag_engine.findings import Fix
from prefrag_engine.logic.terms import Term
from prefrag_engine.reading.everyday.comparisons import OPERATORS, Comparison
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.program import name_of
from prefrag_engine.reading.everyday.reports import mismatch, replacing, shown, with_operator
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading
from prefrag_engine.reading.words import split_identifier, word_set

STARTING = word_set("start starts started starting begin begins began beginning")
ENDING = word_set("end ends ended ending finish finishes finished finishing over done complete completed ready")
LENGTHS = word_set("duration durations dur length lengths minutes mins takes")
TOUCHING = re.compile(
    r"\b(?:can|may|fine|ok|okay|allowed)\b.*\b(?:start|begin)\w*\b.*\b(?:very|exact|exactly|same|moment|minute|soon|right|just|when|as)\b.*\b(?:end|finish)"
    r"|\bback.to.back\b.*\b(?:fine|ok|okay|allowed)\b|\b(?:can|may) (?:be|run|go) back.to.back",
    re.IGNORECASE,
)


def wrong_timing(study: Study) -> Iterator[Reading]:
    for piece, comparisons in study.comparisons.items():
        for comparison in comparisons:
            if piece.line and len(comparison.values) == 1 and (reading := _deadline(study, piece.line, comparison)):
                yield reading
    line = next(
        (line for line in study.lines if line.has(STARTING | {"back"}) and TOUCHING.search(line.sentence.text)), None
    )
    if line and (not line.has(("not", "no", "never")) or line.has(("though", "but", "although"))):
        yield from _touching(study, line)


def _parts(node: ast.AST) -> set[str]:
    names = (name_of(part) or getattr(part, "value", "") for part in ast.walk(node))
    return {part for name in names if isinstance(name, str) for part in split_identifier(name)}


def is_a_start(study: Study, variable: Term, code: ast.AST) -> bool:
    """Whether a variable is named as a start, in a program that also knows how long things take."""
    is_named = not STARTING.isdisjoint({*split_identifier(variable.value.name), *_parts(code)})
    return is_named and ENDING.isdisjoint(_parts(code)) and not (ENDING | LENGTHS).isdisjoint(study.code_words)


def _deadline(study: Study, line: Line, comparison: Comparison) -> Reading | None:
    number = next((one for one in line.limits if comparison.values[0] in line.values_of(one)), None)
    if number is None or not comparison.terms or comparison.op[0] != "<" or line.limits[number].op[0] != "<":
        return None
    verbs = line.words[max(line.clause_at(number.start).start, number.start - 8) : number.start]
    subject = comparison.terms[0]
    if ENDING.isdisjoint(verbs) or not STARTING.isdisjoint(verbs) or subject.op != "app":
        return None
    if not is_a_start(study, subject, comparison.subject):
        return None
    code, words = shown(study.program, comparison.node), line.limits[number].words
    message = f'{code} limits the start, but the problem says that it ends "{words}". Add how long it takes.'
    return mismatch(
        study.program, line, "constraint-differs", comparison.node, message, _use_end(study, comparison.subject)
    )


def _use_end(study: Study, subject: ast.expr) -> Fix | None:
    """The program's own way to write an end, if it is the same code with another word."""
    text = study.syntax.text(subject)
    names = {name_of(node) for kind in (ast.Name, ast.Attribute) for node in study.syntax.nodes(kind)}
    for node in ast.walk(subject):
        for start in sorted(STARTING.intersection(split_identifier(name_of(node)))):
            for end in ("end", "finish"):
                if (name := name_of(node).replace(start, end)) in names:
                    return replacing(study.program, subject, text.replace(name_of(node), name))
    return None


def _touching(study: Study, line: Line) -> Iterator[Reading]:
    """`end <= start` and its negation `start < end` let one begin as the other ends; the other two do not."""
    wrong = []
    for node in study.syntax.nodes(ast.Compare):
        op = OPERATORS.get(type(node.ops[0]))
        sides = [_side(node.left), _side(node.comparators[0])]
        if (sides == ["end", "start"] and op in ("<", ">=")) or (sides == ["start", "end"] and op in (">", "<=")):
            wrong.append((node, op.rstrip("=") if "=" in op else f"{op}="))
    if wrong:
        fixes = [with_operator(study.program, node, op) for node, op in wrong]
        fix = Fix("Let one start as another ends", tuple(edit for fix in fixes if fix for edit in fix.edits))
        code = shown(study.program, wrong[0][0])
        message = f"{code} makes it an overlap when one starts just as another ends, which the problem allows."
        yield mismatch(study.program, line, "wrong-bound", wrong[0][0], message, fix)


def _side(node: ast.expr) -> str | None:
    parts = _parts(node)
    if isinstance(node, ast.BinOp):
        return "end" if isinstance(node.op, ast.Add) and parts & STARTING and parts & LENGTHS else None
    return "start" if parts & STARTING else "end" if parts & {"end", "ends", "finish"} else None
