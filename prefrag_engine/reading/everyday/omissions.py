"""Rules and limits that no code is meant for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prefrag_engine.logic.build import compare
from prefrag_engine.logic.terms import Term
from prefrag_engine.reading.everyday.bounds import wrong_limit
from prefrag_engine.reading.everyday.comparators import NEGATIONS
from prefrag_engine.reading.everyday.coverage import (
    DEMANDS,
    STORY_DENIALS,
    is_demand,
    is_instance,
    is_permission,
    support,
)
from prefrag_engine.reading.everyday.halves import left_out_name
from prefrag_engine.reading.everyday.numbers import is_written
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.pieces import Part
from prefrag_engine.reading.everyday.program import CONTAINERS
from prefrag_engine.reading.everyday.quantities import CURRENCY_SIGNS, Kind, Quantity, unit_factors
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.faults import absent
from prefrag_engine.reading.model import Reading
from prefrag_engine.reading.words import word_set
from prefrag_engine.trace.model import Constraint

RELATIONS = word_set("""if when whenever before after than between next beside together same different every everyone
    anyone all any whoever each either wants want apart with opposite twice times""")
HEDGES = word_set("if unless when whenever otherwise either per each every times")
WELL_PLACED = 0.7
DOUBTFUL, ENOUGH = 3, 4


def omissions(study: Study) -> Iterator[Reading]:
    for line in study.lines if study.is_complete else ():
        is_a_diagram = all(len(word) == 1 for word in line.words)
        if is_permission(line) or is_a_diagram:
            continue
        reading = _whole_sentence(study, line)
        if not (reading and reading.fault and reading.fault.confident):
            reading = left_out_name(study, line) or _left_out_limit(study, line) or reading
        if reading:
            yield reading


def _is_among_encoded(study: Study, line: Line) -> bool:
    """Whether it is one of a list or a run of sentences, of which the others have their code."""
    around = [one for one in study.lines[max(0, line.index - 2) : line.index + 3] if one is not line and not one.asks]
    if line.sentence.listed:
        around = [one for one in around if one.sentence.listed]
    encoded = [any(piece.fits or piece.numbers - {0, 1} for piece in study.alignment.own(one)) for one in around]
    return sum(encoded) >= 2 and 2 * sum(encoded) > len(encoded)


def _whole_sentence(study: Study, line: Line) -> Reading | None:
    names = study.alignment.names(line.named)
    if line.asks or not names or support(study, line) or _only_introduces(study, line) or is_instance(study, line):
        return None
    if _has_a_number(line) and (_has_sized_sorts(study) or _is_looped_over(study, line)):
        return None
    if len(names) == 1 and _has_a_number(line) and _has_worked_out_numbers(study, line):
        return None
    evidence = _evidence_of_a_rule(study, line)
    if evidence < DOUBTFUL:
        return None
    expected = _as_formula(study, line, next(iter(line.limits))) if len(line.limits) == len(names) == 1 else None
    if expected and study.context.prover.entails(study.facts, expected):
        return None
    return missing(study, line, None, evidence >= ENOUGH and study.alignment.placed_share >= WELL_PLACED, expected)


def _has_a_number(line: Line) -> bool:
    return any(one.in_figures or one in line.limits or one.kind is Kind.RATIO for one in line.stated)


def _has_sized_sorts(study: Study) -> bool:
    """A bit-vector has its range with no constraint."""
    return any(one.sort.kind == "bitvec" for one in study.program.variables)


def _evidence_of_a_rule(study: Study, line: Line) -> int:
    """How surely the sentence is a rule, which needs code, and not part of the story."""
    alignment, things = study.alignment, study.alignment.things(line)
    names = alignment.names(things)
    evidence = min(2, len(names)) + _has_a_number(line) + 2 * is_demand(line) + line.has(RELATIONS)
    evidence += _is_among_encoded(study, line) * (1 + line.sentence.listed) + 2 * _is_unused(study, things)
    evidence += any(study.is_lost(line, one) for one in line.stated if one.in_figures)
    evidence += 2 * _has_an_encoded_twin(study, line) + (line.speaker in things)
    # One common noun that many constraints share says little about which of them is meant.
    is_vague = len(names) == 1 and all(
        len(alignment.naming(one)) > 2 and line.spelling(one).islower() for one in things
    )
    is_exact = any(one.in_figures or one.value > 1 for one in line.stated)
    return min(evidence, DOUBTFUL) if is_vague and not is_exact else evidence


def _has_an_encoded_twin(study: Study, line: Line) -> bool:
    """Whether the next or last sentence has the same words round other names, and has its code."""

    def frame(one: Line) -> list[str]:
        things = study.alignment.things(one)
        return [
            word
            for word, named in zip(one.words, one.stems, strict=True)
            if named not in things and not word[0].isdigit()
        ]

    around = study.lines[max(0, line.index - 1) : line.index + 2]
    return any(one is not line and frame(one) == frame(line) and study.alignment.own(one) for one in around)


def _only_introduces(study: Study, line: Line) -> bool:
    """A sentence that lists the people or things, or is the first to speak of them all."""
    is_first = all(study.first_lines[named] is line for named in study.alignment.things(line))
    return study.alignment.introduces(line) or (is_first and not is_demand(line) and not line.sentence.listed)


def _is_looped_over(study: Study, line: Line) -> bool:
    """Its numbers stand in code that names no thing, such as a list beside the list of names."""
    loose = [piece for piece in study.alignment.pieces if piece.part is Part.DATA and not piece.things]
    loose = [piece for piece in loose if line in piece.rivals or isinstance(piece.node, CONTAINERS)]
    return all(any(not piece.numbers.isdisjoint(line.values_of(one)) for piece in loose) for one in line.stated)


def _is_unused(study: Study, things: frozenset[str]) -> bool:
    """Whether the sentence speaks of a variable that is declared and then in no constraint."""
    program = study.program
    idle = [one for one in program.variables if one.is_variable and one.value not in program.used_symbols]
    return any((words := program.term_words(one)) and words <= things for one in idle)


def missing(
    study: Study, line: Line, part: str | None, confident: bool = True, expected: Term | None = None
) -> Reading:
    reading = absent(study.context, line.sentence, expected, after=_last_before(study, line), confident=confident)
    if part is None or reading.fault is None:
        return reading
    message = f'Nothing in the program encodes "{part}".' if confident else f'No constraint seems to encode "{part}".'
    return replace(reading, fault=replace(reading.fault, message=message))


def _last_before(study: Study, line: Line) -> Constraint | None:
    for earlier in reversed(study.lines[max(0, line.index - 5) : line.index + 1]):
        for piece in reversed(study.alignment.own(earlier)):
            if piece.fits and (constraints := study.program.constraints(piece.node)):
                return constraints[-1]
    return None


def _left_out_limit(study: Study, line: Line) -> Reading | None:
    """A number that the sentence makes a limit, or gives as a figure in a rule, is in none of the code."""
    if line.asks or not study.has_arithmetic or _has_sized_sorts(study):
        return None
    for number in line.stated:
        if number.kind is Kind.ORDINAL or number.value == 0 or line.counts_a_list(number):
            continue
        if not is_written(study, line, number) and (reading := _unwritten(study, line, number)):
            return reading
    return None


def _unwritten(study: Study, line: Line, number: Quantity) -> Reading | None:
    limit, is_lost, expected = line.limits.get(number), study.is_lost(line, number), _as_formula(study, line, number)
    if expected and study.context.prover.entails(study.facts, expected) is not False:
        return None
    if limit and limit.op == "=" and study.is_a_sum_of_two(number.value):  # two on each day are four in all
        return None
    if _has_worked_out_numbers(study, line):
        return None
    if limit and limit.sharp:
        is_its_own = limit.firm and not limit.ends_range and number.value > 1
        if expected or is_lost or (is_its_own and not study.is_compared_with(line, number)):
            nearby = wrong_limit(study, line, number)
            return nearby or missing(
                study, line, limit.words, bool(expected) or _bears_on_the_program(study, line, number), expected
            )
    if not is_lost or not number.in_figures or study.is_a_name(line, number):
        return None
    is_a_lost_row = bool(line.sentence.cells) and not study.alignment.own(line)
    is_a_rule = bool(study.alignment.things(line)) and line.has(DEMANDS)
    if is_a_rule or is_a_lost_row:
        return missing(study, line, number.text, _is_among_encoded(study, line))
    return missing(study, line, number.text, confident=False) if study.alignment.things(line) else None


def _bears_on_the_program(study: Study, line: Line, number: Quantity) -> bool:
    """A limit on something that the question never touches may rightly be left out."""
    counted = set(line.stems[number.end : number.end + 2]) - {""}
    encoded = (other for other in study.lines if other is not line and study.alignment.own(other))
    is_known = bool(study.alignment.things(line)) or any(
        piece.words & line.named for piece in study.alignment.own(line)
    )
    is_known = (
        is_known
        or any(counted & other.named for other in encoded)
        or not counted.isdisjoint(study.program.words(study.syntax.tree))
    )
    is_demanded = line.has(DEMANDS | NEGATIONS | {"can", "may", "i", "we", "budget"})
    return is_known or (
        is_demanded and _has_its_like(study, line, number) and not line.says(STORY_DENIALS) and study.is_a_search
    )


def _has_its_like(study: Study, line: Line, number: Quantity) -> bool:
    """Whether the program has another number of the same unit: a program with no times needs no deadline."""

    def unit(where: Line, one: Quantity) -> tuple[object, ...]:
        return one.kind, one.text[0] in CURRENCY_SIGNS, unit_factors("".join(where.words[one.end : one.end + 1]))

    others = ((where, one) for where in study.lines for one in where.stated if one is not number and one.value > 1)
    wanted = unit(line, number)
    return any(unit(*other) == wanted and not study.all_numbers.isdisjoint(other[1].values) for other in others)


def _has_worked_out_numbers(study: Study, line: Line) -> bool:
    """Whether code on the sentence's things has a number that no sentence accounts for, such as a latest start."""
    alignment, things = study.alignment, study.alignment.things(line)
    stated = line.values.union(*(study.forms(line, one) for one in line.stated), (0, 1, -1))
    rules = (one for named in sorted(things) for one in alignment.naming(named) if one.part is Part.RULE)
    for piece in (*alignment.own(line), *(one for one in rules if one.things <= things)):
        other, known = piece.line, set() if piece.things else set(study.passage.values)
        if other and other is not line and piece.fits:
            given = (one for one in other.stated if one.in_figures or one in other.limits or one.kind is Kind.RATIO)
            known = {value for one in given for value in study.forms(other, one)}
        if any(one.value not in stated and one.value not in known for one in study.program.literals(piece.node)):
            return True
    return False


def _as_formula(study: Study, line: Line, number: Quantity) -> Term | None:
    """A plain limit on the one number variable that its clause names."""
    limit, clause = line.limits.get(number), line.clause_at(number.start)
    things = study.alignment.things(line).intersection(line.stems[at] for at in clause)
    if (
        limit is None
        or not limit.sharp
        or line.has(HEDGES)
        or "than" in line.words[number.end : clause.stop]
        or number.kind is not Kind.AMOUNT
        or number.values[1:]
    ):
        return None
    fitting = [one for one in study.program.variables if study.things_of(one) == things]
    if len(study.alignment.names(things)) != 1 or len(fitting) != 1 or not fitting[0].sort.is_number:
        return None
    # "Two hens" counts hens; "a hen lays two" may not, so the noun must follow the number or lead straight to it.
    is_counted = not things.isdisjoint(line.stems[number.end : number.end + 4])
    is_subject = line.words[number.end] in (".", ",", "(") if number.end < len(line.words) else True
    if study.are_places(fitting[0]) or not (is_counted or is_subject):
        return None
    formula = compare(limit.op, fitting[0], number.value)
    has_times = any(one.kind is Kind.CLOCK for other in study.lines for one in other.quantities)
    return formula if not has_times and study.context.prover.satisfiable(formula, given=study.facts) else None
