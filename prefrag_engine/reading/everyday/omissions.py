"""Rules and limits that no code is meant for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prefrag_engine.logic.build import compare
from prefrag_engine.logic.terms import Term
from prefrag_engine.reading.everyday.coverage import is_demand, is_instance, is_permission, support
from prefrag_engine.reading.everyday.halves import left_out_name
from prefrag_engine.reading.everyday.numbers import is_written
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.pieces import Part
from prefrag_engine.reading.everyday.quantities import Kind, Quantity
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.faults import absent
from prefrag_engine.reading.model import Reading
from prefrag_engine.reading.words import word_set
from prefrag_engine.trace.model import Constraint

RELATIONS = word_set("""if when whenever before after than between next beside together same different every everyone
    anyone all any whoever each either wants want apart with opposite twice times""")
WELL_PLACED = 0.7
DOUBTFUL, ENOUGH = 3, 4


def omissions(study: Study) -> Iterator[Reading]:
    if not study.is_complete:
        return
    for line in study.lines:
        if not is_permission(line):
            whole = _whole_sentence(study, line)
            part = None if whole and whole.fault and whole.fault.confident else left_out_name(study, line) or _left_out_limit(study, line)
            if reading := part or whole:
                yield reading


def _is_among_encoded(study: Study, line: Line) -> bool:
    """Whether it is one of a list or a run of sentences, of which the others have their code."""
    around = [one for one in study.lines[max(0, line.index - 2) : line.index + 3] if one is not line and not one.asks]
    if line.sentence.listed:
        around = [one for one in around if one.sentence.listed]
    encoded = [any(piece.fits or piece.numbers - {0, 1} for piece in study.alignment.own(one)) for one in around]
    return sum(encoded) >= 2 and 2 * sum(encoded) > len(encoded)


def _whole_sentence(study: Study, line: Line) -> Reading | None:
    alignment = study.alignment
    things = alignment.things(line)
    names = alignment.names(things)
    if line.asks or not names or support(study, line) or _only_introduces(study, line) or is_instance(study, line):
        return None
    has_number = any(one.in_figures or one in line.limits or one.kind is Kind.RATIO for one in line.stated)
    is_sized = any(one.sort.kind == "bitvec" for one in study.program.variables)  # the sort is the range
    if has_number and (is_sized or _is_looped_over(study, line)):
        return None
    evidence = min(2, len(names)) + has_number + 2 * is_demand(line) + line.has(RELATIONS)
    evidence += _is_among_encoded(study, line) * (1 + line.sentence.listed) + 2 * _is_unused(study, things)
    evidence += any(study.is_lost(line, one) for one in line.stated if one.in_figures)
    evidence += _has_an_encoded_twin(study, line) + (line.speaker in things)
    if evidence < DOUBTFUL:
        return None
    confident = evidence >= ENOUGH and alignment.placed_share >= WELL_PLACED
    limits = [(number, limit) for number, limit in line.limits.items() if limit.sharp]
    subject = _subject(study, line, limits[0][0]) if len(limits) == len(names) == 1 else None
    expected = compare(limits[0][1].op, subject, limits[0][0].value) if subject else None
    if expected and study.context.prover.entails(study.facts, expected):
        return None
    return missing(study, line, None, confident, expected)


def _has_an_encoded_twin(study: Study, line: Line) -> bool:
    """Whether the next or last sentence has the same words round other names, and has its code."""

    def frame(one: Line) -> list[str]:
        things = study.alignment.things(one)
        return [word for word, named in zip(one.words, one.stems, strict=True) if named not in things and not word[0].isdigit()]

    around = study.lines[max(0, line.index - 1) : line.index + 2]
    return any(one is not line and frame(one) == frame(line) and study.alignment.own(one) for one in around)


def _only_introduces(study: Study, line: Line) -> bool:
    """A sentence that lists the people or things, or is the first to speak of them all."""
    is_first = all(study.first_lines[named] is line for named in study.alignment.things(line))
    return study.alignment.introduces(line) or (is_first and not is_demand(line) and not line.sentence.listed)


def _is_looped_over(study: Study, line: Line) -> bool:
    """Its numbers stand in code that names no thing, such as a list beside the list of names."""
    loose = [piece for piece in study.alignment.pieces if piece.part is Part.DATA and not piece.things]
    loose = [piece for piece in loose if line in piece.rivals or len(piece.numbers) > 2]
    return all(any(not piece.numbers.isdisjoint(line.values_of(one)) for piece in loose) for one in line.stated)


def _is_unused(study: Study, things: frozenset[str]) -> bool:
    """Whether the sentence speaks of a variable that is declared and then in no constraint."""
    program = study.program
    idle = [one for one in program.variables if one.is_variable and one.value not in program.used_symbols]
    return any((words := program.term_words(one)) and words <= things for one in idle)


def missing(study: Study, line: Line, part: str | None, confident: bool = True, expected: Term | None = None) -> Reading:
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
    if line.asks or not study.has_arithmetic or any(one.sort.kind == "bitvec" for one in study.program.variables):
        return None
    for number in line.stated:
        limit = line.limits.get(number)
        if is_written(study, line, number) or number.kind is Kind.ORDINAL or number.value == 0:
            continue
        subject = _subject(study, line, number) if limit and limit.sharp else None
        expected = compare(limit.op, subject, number.value) if limit and subject else None
        if expected and study.context.prover.entails(study.facts, expected) is not False:
            continue
        is_lost = study.is_lost(line, number)
        if line.counts_a_list(number) or (limit and limit.op == "=" and study.is_a_sum_of_two(number.value)):
            continue
        is_stated_limit = limit and limit.firm and limit.sharp and not limit.ends_range and number.value > 1
        if limit and (expected or (is_lost and limit.sharp) or (is_stated_limit and not study.is_compared_with(line, number))):
            return missing(study, line, limit.words, True, expected)
        if is_lost and number.in_figures and not study.is_a_name(line, number):
            is_sure = study.is_idle(line, number) or (is_demand(line) and _is_among_encoded(study, line))
            if is_sure or is_demand(line) or study.alignment.things(line):
                return missing(study, line, number.text, is_sure)
    return None


def _subject(study: Study, line: Line, number: Quantity) -> Term | None:
    """The one number variable that a plain limit can be about."""
    things = {line.stems[at] for at in line.clause_at(number.start)} & study.alignment.things(line)
    if line.has(("if", "unless", "when", "or", "than")) and not line.says("more than|less than|fewer than") or line.has(("if", "unless", "when")):
        return None
    if number.kind is not Kind.AMOUNT or len(number.values) > 1 or len(study.alignment.names(things)) != 1:
        return None
    program = study.program
    fitting = [one for one in program.variables if program.term_words(one).intersection(program.things) == things]
    return fitting[0] if len(fitting) == 1 and fitting[0].sort.is_number and not study.are_places(fitting[0]) else None
