"""Which code may encode a sentence. This errs on the generous side, as a sentence with none is called missing."""

from __future__ import annotations

from collections import Counter

from prefrag_engine.logic.terms import Term
from prefrag_engine.reading.everyday.comparators import NEGATIONS
from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.pieces import Part, Piece
from prefrag_engine.reading.everyday.study import Study
from prefrag_engine.reading.words import word_set

DEMANDS = word_set("""must should shall need needs require requires required always only unless refuses refuse insists
    forbidden banned incompatible unavailable keep""")
PERMISSIONS = """
    fine|free to|not matter|no restriction|no restrictions|no limit|not mind|need not|not have to|not need
    |no preference|ignore|may or may not|not necessarily|they like|no constraints|irrelevant|not care
    |any time|count as the same|no requirement|no rule|not know|not sure|not remember|no need|not required
    |not affect|no difference|happy
"""
ASIDES = """
    not essential|ideally|if possible|would be nice|nice to have|prefers|would prefer|for example|for instance|used to
    |not relevant|not important|for reference|by the way|no longer applies|not apply|not part of
    |leave that out|out of scope
"""
STORY_DENIALS = "was not|were not|did not|had not|could not|not quite|not really|not yet|no idea|not think"
MOST_INSTANCES = 400


def is_demand(line: Line) -> bool:
    is_limited = any(one.firm for one in line.limits.values())
    is_denied = line.has(NEGATIONS) and not line.says(STORY_DENIALS)
    return line.has(DEMANDS) or is_denied or line.says("has to|have to|got to") or is_limited


def is_permission(line: Line) -> bool:
    """A sentence that only says what is allowed or wished for, or what was so once, needs no code."""
    is_free = line.says(PERMISSIONS) and not line.limits and not line.says("both is fine|both are fine")
    return is_free or line.says(ASIDES)


def support(study: Study, line: Line) -> list[Piece]:
    alignment = study.alignment
    naming = (piece for named in sorted(alignment.things(line)) for piece in alignment.naming(named)[:MOST_INSTANCES])
    return [piece for piece in dict.fromkeys((*alignment.near(line), *naming)) if _may_encode(study, piece, line)]


def _may_encode(study: Study, piece: Piece, line: Line) -> bool:
    alignment = study.alignment
    names, own = alignment.names(line.named), alignment.names(piece.things)
    shared = alignment.names(alignment.things(line) & (piece.words | piece.around))
    values = study.numbers(piece)
    numbers = sum(not values.isdisjoint(study.forms(line, one)) for one in line.stated)
    is_enough = len(shared) + numbers >= min(2, len(names) + len(line.stated))
    is_rule = piece.part is Part.RULE
    if line.speaker in study.program.things and line.speaker not in piece.words | piece.around:
        return study.is_commented(piece, line)
    if is_rule and study.is_commented(piece, line) and len(piece.remarks - line.named) < 2:
        return True
    if piece.line is line:
        if not shared and len(names) > 1:
            is_stated = is_rule and bool(study.program.constraints(piece.node)) and len(piece.rivals) == 1
            return (
                (is_stated and len((piece.words | piece.around) & line.named) > 0)
                or study.is_commented(piece, line)
                or (bool(numbers) and max(values) > 1)
            )
        return is_enough or len(piece.rivals) == 1 or is_rule
    if not shared:
        return is_rule and not own and numbers > 1
    if line.speaker and piece.line and piece.line.speaker:
        return False
    if is_rule and not piece.fits and own:
        return True
    if is_rule and own <= names and own and _can_be_spared(study, piece):
        return is_enough or len(own) == len(names)
    may_add_one = line in piece.rivals and piece.numbers - {0, 1} <= line.values  # such as the writer, who is "me"
    is_whole = shared == names and len(own - names) <= may_add_one
    has_figures = all(not values.isdisjoint(study.forms(line, one)) for one in line.stated if one.in_figures)
    return is_whole and has_figures and (len(names) > 1 or (line in piece.rivals and (is_rule or numbers > 0)))


def _can_be_spared(study: Study, piece: Piece) -> bool:
    """Whether the sentence that the piece was placed with would not miss it."""
    line = piece.line
    if line is None or study.alignment.introduces(line) or len(study.program.terms(piece.node)) > 1:
        return True
    others = [one for one in study.alignment.own(line) if one is not piece]
    is_covered = piece.things <= {named for one in others for named in one.things}
    if len(piece.things) == 1 < len(study.alignment.names(line.named)) and not others:
        return True
    if not is_demand(line) and (is_covered or not piece.numbers - {0, 1} <= line.values):
        return True
    return len(piece.rivals) > 1 and piece.things <= {
        named for one in others if one.part is Part.RULE for named in one.things
    }


def is_instance(study: Study, line: Line) -> bool:
    """Whether a loop or a helper gives a constraint on just the sentence's things, and not the like for all."""
    things = study.alignment.things(line)
    known = line.named if len(study.alignment.names(things)) > 1 else line.named | line.carried
    for span, instances in study.instances.items():
        piece = study.alignment.piece_at(span)
        is_named = piece is not None and len(study.alignment.names(piece.things & things)) > 1
        if (piece and piece.fits and len(instances) == 1 and not is_named) or (_is_uniform(instances) and not is_named):
            continue
        for variables in instances:
            words = [study.things_of(one) for one in variables]
            if things <= frozenset().union(*words) and all(
                one and one <= known and len(one) == len(words[0]) for one in words
            ):
                return True
    return False


def _is_uniform(variables: list[list[Term]]) -> bool:
    times = Counter(variable for group in variables for variable in group)
    return len(variables) > 2 and len(set(times.values())) == 1
