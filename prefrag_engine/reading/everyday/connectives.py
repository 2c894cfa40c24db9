"""The logic of a short rule: its conditions, what it denies, and whether it joins by and, or, or one but not both."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from prefrag_engine.reading.everyday.comparators import NEGATIONS, is_negated
from prefrag_engine.reading.everyday.conditions import MARKS, wrong_condition
from prefrag_engine.reading.everyday.passage import LYING, Line
from prefrag_engine.reading.everyday.pieces import Part, Piece
from prefrag_engine.reading.everyday.reports import calling, mismatch, negating, shown
from prefrag_engine.reading.everyday.skeletons import (
    DENYING,
    DENYING_PHRASES,
    ORDERS,
    Leaf,
    body,
    is_marked_negative,
    leaves_of,
    name_parts,
)
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading
from prefrag_engine.logic.build import all_of
from prefrag_engine.syntax import callee

BOTH_ALLOWED = "or both|both is fine|both are fine|both is ok|both would be fine|at least one|possibly both|maybe both"
BOTH_BARRED = "not both|exactly one|only one of|never both"
FORBIDDING = "must not|can not|should not|will not|may not|never|not be|not to|not both"


def wrong_logic(study: Study) -> Iterator[Reading]:
    for line in study.lines:
        own = [piece for piece in study.alignment.own(line) if piece.part is Part.RULE and piece.things]
        for piece in own:
            if reading := next((one for one in _faults(study, line, piece, own) if one), None):
                yield reading


def _faults(study: Study, line: Line, piece: Piece, own: Sequence[Piece]) -> Iterator[Reading | None]:
    node = body(piece.node)
    is_sure = piece.fits or sum(not study.alignment.introduces(one) for one in piece.rivals) == 1 or study.is_commented(piece, line)
    is_only = not any(other is not piece and other.things >= piece.things for other in own)
    if not (is_sure and is_only):
        return
    calls = [part for part in study.program.parts(node) if isinstance(part, ast.Call)]
    for call in calls:
        is_claim = call is node or (call is _claim(line, node))
        if callee(call) == "Implies" and len(call.args) == 2 and is_claim and study.program.terms(call):
            yield wrong_condition(study, line, call) if piece.fits and not line.asks else None
        elif callee(call) in ("And", "Or", "Xor") and len(call.args) == 2:
            yield _wrongly_joined(study, line, piece, call)
    yield _dropped_not(study, line, piece, own)
    yield _undenied(study, line, piece, node, own) if piece.fits and not line.asks else None


def _claim(line: Line, node: ast.expr) -> ast.expr | None:
    """What a speaker says, in `honest(kit) == claim` or in a row `(kit, claim)`."""
    if '"' not in line.words and ":" not in line.words:
        return None
    if isinstance(node, ast.Tuple) and len(node.elts) == 2:
        return node.elts[1]
    return node.comparators[0] if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq) else None


def _wrongly_joined(study: Study, line: Line, piece: Piece, call: ast.Call) -> Reading | None:
    name, leaves = callee(call), leaves_of(study, line, call)
    if not leaves or len(leaves) != 2:
        return None
    first, last = sorted(leaf.at for leaf in leaves)
    between = set(line.words[first:last])
    outer = [callee(one) for one in study.syntax.ancestors(call)]
    bars_both = line.says(BOTH_BARRED)
    wanted = None
    if name == "Xor":
        wanted = "Or" if line.says(BOTH_ALLOWED) and not bars_both and "Not" not in outer else None
    elif "Not" in outer or between & (MARKS | {"then", ";", "so"}) or not all(leaf.is_as_said for leaf in leaves):
        return None
    elif name == "And":
        is_choice = "or" in between and "and" not in between and last - first < 8 and not line.has(("can", "may", "available"))
        is_choice = is_choice and all(leaf.said and leaf.term.op not in ORDERS for leaf in leaves) and not is_negated(line.words, last)
        wanted = ("Xor" if bars_both else "Or") if is_choice else None
    elif bars_both and "or" in between and call is body(piece.node):
        both = all_of(leaf.term for leaf in leaves)
        wanted = "Xor" if study.context.prover.satisfiable(both, given=study.facts) else None
    elif _joins_by_and(study, line, piece, leaves, between, outer):
        wanted = "And"
    if wanted is None:
        return None
    said = {"And": "both", "Or": "either or both", "Xor": "one but not both"}
    message = f"The parts are joined wrongly. {shown(study.program, call)} asks for {said[name or '']}; the problem asks for {said[wanted]}."
    return mismatch(study.program, line, "wrong-connective", call, message, calling(study.program, call, wanted))


def _joins_by_and(study: Study, line: Line, piece: Piece, leaves: Sequence[Leaf], between: set[str], outer: Sequence[str | None]) -> bool:
    """ "A and B need C" is rightly `Or(A, B)` in a condition, so "and" must follow an "if" there."""
    is_choice = line.has(("or", "either", "any", "some", "between", "each", "also")) or line.says("one of|one among|only")
    if "and" not in between or is_choice or not piece.fits or line.has(NEGATIONS - {"not"}):
        return False
    if study.alignment.names(line.named) != study.alignment.names(piece.things) and not line.has(MARKS):
        return False
    if leaves[0].term.free_variables() == leaves[1].term.free_variables() and leaves[0].term.op in ("=", *ORDERS):
        return False
    first = min(leaf.at for leaf in leaves)
    return not MARKS.isdisjoint(line.words[line.clause_at(first).start : first]) or line.has(("both",)) or (
        "Implies" not in outer and study.program.terms(piece.node)[:1] and study.program.terms(piece.node)[0] in study.fact_set
    ) is True


def _dropped_not(study: Study, line: Line, piece: Piece, own: Sequence[Piece]) -> Reading | None:
    """ "Not faulty" or "is a knave", where the code has the plain flag and all else as the sentence says."""
    node = _claim(line, body(piece.node)) or body(piece.node)
    is_lie = '"' in line.words and line.has(LYING) and node is not body(piece.node)
    if any(callee(part) in ("Or", "Xor", "If") for part in ast.walk(node)) or (len(piece.things) < 2 and not is_lie):
        return None
    leaves = leaves_of(study, line, node)
    wrong = [leaf for leaf in leaves or () if not leaf.is_as_said]
    if is_lie and not leaves and (term := study.program.term(node)) and term.op == "app" and not study.has_name(LYING):
        said = line.words[line.words.index('"') :]
        is_plain = NEGATIONS.isdisjoint(said) and {"exactly", "most", "least", "or", "if", "same", "knight"}.isdisjoint(said)
        wrong = [Leaf(node, term, 0, said=False, written=True)] if is_plain else []
    if len(wrong) != 1 or wrong[0].said is not False or wrong[0].term.op != "app":
        return None
    leaf = wrong[0]
    if not is_lie and not any(is_marked_negative(line, at) for at in range(max(0, leaf.at - 1), leaf.at + 1)):
        return None
    if not is_lie and (callee(node) == "Implies" or len(own) > 1 or not piece.fits) and not _is_in_condition(node, leaf):
        return None
    message = f"A negation is lost. The problem speaks of the case where {shown(study.program, leaf.node)} does not hold."
    return mismatch(study.program, line, "wrong-negation", leaf.node, message, negating(study.program, leaf.node))


def _is_in_condition(node: ast.expr, leaf: Leaf) -> bool:
    return isinstance(node, ast.Call) and callee(node) == "Implies" and callee(node.args[0]) == "And" and leaf.node in ast.walk(node.args[0])


def _undenied(study: Study, line: Line, piece: Piece, node: ast.expr, own: Sequence[Piece]) -> Reading | None:
    """The sentence forbids just what the code demands."""
    terms = study.program.terms(node)
    if not terms or not all(one in study.fact_set for one in terms[0].conjuncts()) or '"' in line.words:
        return None
    if line.has((*MARKS, "only", "without", "until", "than", "else", "before", "after", "so", "because", "since", "as")) and not _ends_in_denial(line):
        return None
    is_positive = all(part.op not in ("not", "distinct", "false", "=>", "xor", "at-most", "pble") for part in terms[0].walk())
    if not is_positive or terms[0].op in ORDERS or callee(node) == "Or" or 0 in piece.numbers - line.values:
        return None
    if name_parts(node) & DENYING or line.says(DENYING_PHRASES) or line.limits:
        return None
    last = max(at for at, named in enumerate(line.stems) if named in piece.things) if piece.things & line.named else 0
    if any(line.stems.count(named) > 1 for named in piece.things):
        return None
    words = line.words[line.clause_at(last).start : line.clause_at(last).stop]
    is_alone = study.alignment.names(line.named) == study.alignment.names(piece.things) and len(own) == 1
    is_denied = is_negated(line.words, last) or (is_alone and line.says(FORBIDDING) and (_ends_in_denial(line) or not NEGATIONS.isdisjoint(words)))
    if not is_denied or sum(word in NEGATIONS for word in words) > 1 or DENYING.intersection(words) - NEGATIONS - {"other"}:
        return None
    if isinstance(node, ast.Compare) and not piece.numbers <= line.values:
        return None
    message = f"A negation is lost. The code demands {shown(study.program, node)}, which the problem rules out."
    return mismatch(study.program, line, "wrong-negation", node, message, negating(study.program, node))


def _ends_in_denial(line: Line) -> bool:
    """ "..., so they can't sit together": the rule is the last clause."""
    last = line.words[line.clauses[-1].start :] if len(line.clauses[-1]) > 1 else line.words[line.clauses[-2].start :] if len(line.clauses) > 1 else []
    return last[:1] == ["so"] and not NEGATIONS.isdisjoint(last) and not line.has((*MARKS, "than", "before", "after"))
