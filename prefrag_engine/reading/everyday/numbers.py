"""A number in the code that its sentence does not have, beside one in the sentence that its code does not have."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from prefrag_engine.findings import Fix
from prefrag_engine.reading.everyday.coverage import is_demand
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.pieces import Part, Piece
from prefrag_engine.reading.everyday.program import CONTAINERS, Literal, name_of
from prefrag_engine.reading.everyday.quantities import Kind, Number, Quantity, magnitude, written
from prefrag_engine.reading.everyday.reports import mismatch, replacing, shown
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.model import Reading
from prefrag_engine.reading.words import split_identifier, word_set
from prefrag_engine.syntax import callee

CONVERSIONS = (60, 100, 1000, 24, 7, 12)
OWN_LIMITS = word_set("horizon big inf infinity bound ub timeout seed scale precision")
MOST_RIVALS = 6
MOST_LITERALS = 40  # of one piece; longer lists are compared as sequences
FARTHEST = 3  # a slip seldom changes a number by a greater factor, a lost or added digit aside
DISTINCTIVE = 10
ENOUGH = 5


@dataclass(frozen=True)
class Use:
    """A literal in a piece."""

    piece: Piece
    literal: Literal
    owners: frozenset[str]  # the things that it is the price, size or weight of

    @property
    def value(self) -> Number:
        return magnitude(self.literal.value)


@dataclass(frozen=True)
class Suspect:
    use: Use
    line: Line
    number: Quantity
    evidence: int
    distance: Fraction


def wrong_numbers(study: Study) -> Iterator[Reading]:
    uses = (use for piece in study.alignment.pieces if piece.states for use in _uses(study, piece))
    suspects = [suspect for use in uses for suspect in _suspects(study, use)]
    taken: set[object] = set()
    for suspect in sorted(suspects, key=lambda one: (-one.evidence, one.distance)):
        if suspect.use not in taken and suspect.number not in taken:
            taken |= {suspect.use, suspect.number}
            code = shown(study.program, suspect.use.literal.node)
            message = (
                f"A number is not the one stated. The code has {code} where the problem says {suspect.number.text}."
            )
            yield mismatch(
                study.program, suspect.line, "wrong-number", suspect.use.literal.node, message, _fix(study, suspect)
            )


def _uses(study: Study, piece: Piece) -> Iterator[Use]:
    literals = study.program.literals(piece.node)[:MOST_LITERALS]
    for literal in literals:
        parent, owners = study.syntax.parent(literal.node), frozenset[str]()
        if piece.part is Part.DATA:
            owners = piece.things
        elif isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult) and len(literals) > 2:
            owners = study.program.words(parent) & piece.things
        yield Use(piece, literal, owners)


def _is_for(study: Study, use: Use, line: Line, number: Quantity) -> bool:
    """Whether the sentence does not give the number to another thing of the same kind."""
    owners = study.owners(line, number)
    if not use.owners or not owners or use.owners & owners or use.owners.isdisjoint(line.named):
        return True
    return not any(study.are_alike(one, other) for one in use.owners for other in owners)


def _suspects(study: Study, use: Use) -> Iterator[Suspect]:
    piece, value = use.piece, use.value
    is_stated = value >= DISTINCTIVE and not study.spare_literals[value] and not use.owners
    if value == 0 or is_stated or _is_structure(study, use.literal) or _is_needed(study, use):
        return
    others = piece.numbers - {value, use.literal.value, *use.literal.parts}
    lines = study.alignment.best_lines(piece, others)
    is_foreign = value > 1 and value not in study.passage.values and not study.is_a_size(value)
    if (len(lines) > MOST_RIVALS and not is_foreign) or _has_strangers(study, use):
        return
    is_told = any(_is_explained(study, use, line) for line in (*lines, *piece.rivals))
    if lines and _is_explained(study, use, lines[0]) and not _is_surplus(study, use, lines[0]):
        return
    for line in dict.fromkeys((*lines, *(one for one, _ in study.lost_numbers if is_foreign))):
        for number in line.stated:
            distance = _distance(value, _in_used_units(study, line, number))
            if distance is None or number.kind is Kind.ORDINAL or not _is_for(study, use, line, number):
                continue
            if _has_it(study, use, line, number):
                continue
            evidence = _evidence(study, use, line, number, others, lines) + 2 * is_foreign
            is_lost = study.is_lost(line, number)
            if not (
                is_foreign
                or is_lost
                or (
                    piece.things
                    and piece.things <= line.named
                    and number.value > 1
                    and not (study.alignment.introduces(line) and piece.part is Part.RULE)
                )
            ):
                continue
            evidence += (
                3 * (is_foreign and is_lost and _is_mistyped(value, number.value))
                + 2 * is_lost
                - 2 * is_told
                - (value == 1)
            )
            if (
                evidence >= ENOUGH
                and not _is_a_rank(use, line, number)
                and evidence - 3 * _is_derived(study, use, line, number) >= ENOUGH
            ):
                yield Suspect(use, line, number, evidence, distance)


def _has_strangers(study: Study, use: Use) -> bool:
    """Several numbers that the problem lacks are knowledge of the world, like the worth of coins, and no slip."""
    values = {magnitude(one.value) for one in study.program.literals(use.piece.node) if not _is_structure(study, one)}
    if any(_is_mistyped(use.value, number.value) for _, number in study.lost_numbers):
        return False
    return bool(values - {0, 1, use.value, *CONVERSIONS} - study.passage.values)


def _is_mistyped(one: Number, other: Number) -> bool:
    """Whether two long numbers differ only in the order of their figures, or in one of them."""
    first, second = str(one), str(other)
    if len(first) != len(second) or len(first.strip("0")) < 3:
        return False
    return sorted(first) == sorted(second) or sum(a != b for a, b in zip(first, second, strict=True)) == 1


def _evidence(
    study: Study, use: Use, line: Line, number: Quantity, others: frozenset[Number], lines: list[Line]
) -> int:
    """How surely the literal is meant for this number of this sentence."""
    piece, alignment = use.piece, study.alignment
    shared = len((piece.words | piece.around) & line.named)
    has_names = bool(piece.things) and alignment.names(piece.things) <= alignment.names(line.named)
    neighbours = sum(not (others - {0, 1}).isdisjoint(line.values_of(one)) for one in line.stated)
    is_owned = (
        has_names and bool(use.owners) and (bool(line.sentence.cells) or bool(use.owners & study.owners(line, number)))
    )
    is_given = number.in_figures or number in line.limits or number.kind is Kind.RATIO
    is_alone = (line in lines[:1] and (len(lines) == 1 or has_names)) or (is_owned and bool(line.sentence.cells))
    is_compared = number in line.limits and any(
        one.bound is use.literal.node for one in study.comparisons.get(piece, ())
    )
    if line.counts_a_list(number) or (not is_given and (alignment.introduces(line) or study.is_a_size(number.value))):
        return -ENOUGH
    is_a_grid = isinstance(piece.node, CONTAINERS) and not piece.things and piece.part is Part.DATA
    if is_a_grid and number in line.limits:  # the rules of a puzzle say nothing of its clues
        return -ENOUGH
    if not (has_names or neighbours or is_compared or (shared and (is_demand(line) or line in lines[:1]))):
        return -1
    evidence = min(2, shared + neighbours) + (neighbours > 1) + has_names + is_owned + is_alone + is_given + is_compared
    return evidence - (alignment.introduces(line) and not is_owned and piece.part is Part.RULE)


def _is_structure(study: Study, literal: Literal) -> bool:
    """An index, a slice, a weight of 1 or the precision of what is shown."""
    parent = study.syntax.parent(literal.node)
    if isinstance(parent, ast.Subscript | ast.Slice) or callee(parent) in ("as_decimal", "round", "combinations"):
        return True
    if isinstance(parent, ast.Tuple) and isinstance(study.syntax.parent(parent), ast.Subscript):
        return True
    if isinstance(parent, ast.Assign) and not OWN_LIMITS.isdisjoint(split_identifier(name_of(parent.targets[0]))):
        return True
    if magnitude(literal.value) > 1:
        return False
    return callee(parent) in ("If", "range", "enumerate") or any(
        isinstance(outer, ast.Subscript) or callee(outer) in ("range", "PbEq", "PbLe", "PbGe")
        for outer in study.syntax.ancestors(parent or literal.node)
    )


def _is_needed(study: Study, use: Use) -> bool:
    """Whether the literal is the only one for a number of a sentence that its piece may be meant for."""
    for line in use.piece.rivals[:MOST_RIVALS]:
        for number in line.stated:
            if use.value in line.values_of(number) and _is_for(study, use, line, number):
                others = (one for one in study.alignment.own(line) if one is not use.piece)
                is_about = use.piece.things <= line.named or not use.piece.fits
                if (
                    is_about
                    and not any(use.value in one.numbers for one in others)
                    and not _is_surplus(study, use, line)
                ):
                    return True
    return False


def _is_surplus(study: Study, use: Use, line: Line) -> bool:
    """Whether a row has the number more often than its sentence does, and has one literal for each number."""
    literals = study.program.literals(use.piece.node)
    times = sum(magnitude(one.value) == use.value for one in literals)
    is_row = len(literals) == len(line.stated) > 2 and use.literal is not None
    if not is_row or times <= sum(use.value in line.values_of(one) for one in line.stated):
        return False
    return use.value not in line.values_of(line.stated[literals.index(use.literal)])


def _is_explained(study: Study, use: Use, line: Line) -> bool:
    value, literal = use.value, use.literal
    if any(value in study.forms(line, one) and _is_for(study, use, line, one) for one in line.quantities):
        return True
    if callee(study.syntax.parent(literal.node)) == "range" and value - 1 in line.values:
        return True
    for comparison in study.comparisons.get(use.piece, ()):
        if comparison.bound is literal.node and comparison.op not in ("=", "distinct"):
            beside = {"<": value - 1, ">": value + 1}.get(comparison.op)
            if any(
                study.agrees(comparison, line, one) if one in line.limits else beside == one.value
                for one in line.stated
            ):
                return True
    shares = [
        Fraction(one) for number in line.stated if number.kind in (Kind.PERCENT, Kind.RATIO) for one in number.values
    ]
    if any(value in (share.numerator, share.denominator, 10 * share, 100) for share in shares):
        return True
    is_clock = any(number.kind is Kind.CLOCK for number in line.stated)
    is_worked_out = len(literal.parts) > 1 and all(one in line.values or one in CONVERSIONS for one in literal.parts)
    return is_worked_out and not is_clock


def _is_a_rank(use: Use, line: Line, number: Quantity) -> bool:
    """The phrase "two are taller than Ann" makes her third, and "two others finish before her" likewise."""
    compares = not {"than", "before", "after", "ahead", "behind", "above", "below"}.isdisjoint(line.words[number.end :])
    return compares and len(use.piece.things) == 1 and not number.in_figures and use.piece.part is Part.RULE


def _is_derived(study: Study, use: Use, line: Line, number: Quantity) -> bool:
    """Whether the author may have worked the value out from the stated number, or changed its unit."""
    piece, value = use.piece, use.value
    if piece.part is Part.DATA and (line.sentence.cells or len(piece.numbers & line.values) > 1):
        return False
    stated = Fraction(number.value)
    known = {one.value for one in line.stated if one is not number} | (piece.numbers - {value, 0, 1})
    if number.kind in (Kind.RATIO, Kind.PERCENT, Kind.CLOCK) or number in line.limits:
        things = study.alignment.things(line)
        near = [one for one in study.lines[:60] if number.kind in (Kind.RATIO, Kind.PERCENT) or things & one.named]
        known |= {
            one.value
            for other in near
            for one in other.stated
            if one.value > 4 and one is not number and (number.kind is not Kind.AMOUNT or study.is_lost(other, one))
        }
    results = {stated * Fraction(10) ** power for power in (-3, -2, -1, 1, 2, 3)}
    for own in line.values_of(number) if number.kind is not Kind.AMOUNT else (stated,):
        for left, right in (pair for other in known for pair in permutations((Fraction(own), Fraction(other)))):
            results.update((left + right, left - right, left * right, left / right if right else left))
    return value in results


def _in_used_units(study: Study, line: Line, number: Quantity) -> tuple[Number, ...]:
    values = line.values_of(number)
    if number.kind is not Kind.AMOUNT or number.value.denominator > 1 or not number.value:
        return values
    return tuple(value for value in values if Fraction(value) / number.value in study.scales)


def _distance(value: Number, stated: tuple[Number, ...]) -> Fraction | None:
    factors = [Fraction(max(value, one)) / min(value, one) for one in stated if one > 0]
    return min((factor for factor in factors if factor <= FARTHEST or factor == 10), default=None)


def _has_it(study: Study, use: Use, line: Line, number: Quantity) -> bool:
    """Whether the number is written for the same thing as the literal is."""
    forms = study.forms(line, number)
    if line.sentence.cells:
        forms = frozenset(_in_used_units(study, line, number))
    if not use.owners & study.owners(line, number):
        is_own = not forms.isdisjoint(study.numbers(use.piece)) and not _is_surplus(study, use, line)
        return is_own or is_written(study, line, number, but=use.piece if not is_own else None)
    pieces = dict.fromkeys(piece for named in sorted(use.owners) for piece in study.alignment.naming(named))
    for piece in pieces:
        if piece is use.piece or line in piece.rivals:
            uses = [one for one in _uses(study, piece) if not one.owners or one.owners >= use.owners]
            if any(one.value in forms for one in uses) or not forms.isdisjoint(study.numbers(piece) - piece.numbers):
                return not (piece is use.piece and _is_surplus(study, use, line))
    return any(not piece.things and not forms.isdisjoint(piece.numbers) for piece in study.alignment.own(line))


def is_written(study: Study, line: Line, number: Quantity, but: Piece | None = None) -> bool:
    """Whether code that may be meant for the sentence has the number."""
    forms = study.forms(line, number)
    for piece in study.alignment.near(line):
        is_anothers = piece.line is not line and piece.line is not None and not forms.isdisjoint(piece.line.values)
        values = study.numbers(piece) if piece.line is line else piece.numbers
        if piece is not but and not is_anothers and not forms.isdisjoint(values):
            return True
        orders = (one for one in study.comparisons.get(piece, ()) if one.op not in ("=", "distinct"))
        if not is_anothers and any(study.agrees(one, line, number) for one in orders):
            return True
    return False


def _fix(study: Study, suspect: Suspect) -> Fix | None:
    literal, line, number = suspect.use.literal, suspect.line, suspect.number
    if number.kind is Kind.CLOCK and 60 in literal.parts:
        hours, minutes = divmod(min(number.values, key=lambda time: magnitude(time - literal.value)), 60)
        text = f"{hours} * 60 + {minutes}" if minutes else f"{hours} * 60"
        is_operand = isinstance(study.syntax.parent(literal.node), ast.BinOp)
        return replacing(study.program, literal.node, f"({text})" if is_operand else text)
    if not isinstance(literal.node, ast.Constant) or isinstance(literal.node.value, str):
        return None
    is_float = isinstance(literal.node.value, float)
    values = [one for one in line.values_of(number) if one > 0 and (one.denominator == 1 or is_float)]
    if not values:
        return None
    value = min(values, key=lambda one: Fraction(max(one, literal.value)) / min(one, literal.value))
    for comparison in study.comparisons.get(suspect.use.piece, ()):
        limit = line.limits.get(number)
        if limit and comparison.bound is literal.node and limit.op[0] == comparison.op[0] and limit.op != comparison.op:
            value += 1 if comparison.op in ("<", ">=") else -1
    return replacing(study.program, literal.node, written(value))
