"""Gives each sentence its verdict, and decides which verdicts are well enough founded to warn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from prefrag_engine.findings import Verdict
from prefrag_engine.logic import build
from prefrag_engine.logic.prover import Prover
from prefrag_engine.logic.terms import Term
from prefrag_engine.reading.stories.alignment import Alignment
from prefrag_engine.reading.stories.doubts import Doubts, is_grave
from prefrag_engine.reading.stories.edits import slips
from prefrag_engine.reading.stories.fitting import Nearest, reordered, with_predicate
from prefrag_engine.reading.stories.formula import (
    QUANTIFIERS,
    Formula,
    atom,
    conjoin,
    conjuncts,
    individuals_in,
    predicates_in,
    rewrite,
    walk,
)
from prefrag_engine.reading.stories.impact import EFFORT, Impact
from prefrag_engine.reading.stories.program import Piece, Unit, units_of
from prefrag_engine.reading.stories.statements import Fit, Statement, choices, settled
from prefrag_engine.trace.model import Constraint, Role, Trace

MOST_JUDGED = 30
_PAIRED = 0.75  # how alike a sentence and a unit must be for one to be meant for the other
_FEW_UNITS = 4  # so few that two slips may leave nothing to trust
_MOST_RIVALS = 6
_MOST_SLIPS = 200
_MOST_BACKGROUND = 200


@dataclass(frozen=True)
class Judgement:
    statement: Statement
    verdict: Verdict
    constraints: tuple[Constraint, ...] = ()
    expected: Term | None = None
    confident: bool = True
    given: tuple[Term, ...] = ()
    code: str | None = None
    doubts: frozenset[str] = frozenset()


class Judge:
    def __init__(self, alignment: Alignment, trace: Trace, prover: Prover) -> None:
        self._alignment, self._trace, self._prover = alignment, trace, prover
        self._program = alignment.program
        self._doubts = Doubts(alignment)
        self.impact = Impact(trace, prover)
        self.trusts_grounding = self._doubts.trusts_grounding
        self.is_readable = self._doubts.unit_count <= _FEW_UNITS
        self._spare = alignment.unplaced()

    def judgements(self, may_be_absent: bool) -> list[Judgement]:
        found = {one: self._fitted(one, one.fit) for one in self._alignment.statements if one.fit}
        for statement, unit in list(self._pairs())[:MOST_JUDGED]:
            found[statement] = self._paired(statement, unit)
        lone = [one for one in self._alignment.open if one not in found and not one.is_claim]
        for statement in lone[:MOST_JUDGED] if may_be_absent else ():
            found[statement] = self._lone(statement)
        judged = [found.get(one) or Judgement(one, Verdict.NOT_UNDERSTOOD) for one in self._alignment.statements]
        judged = [_unless_groundless(one) for one in judged]
        if self.trusts_grounding:
            return judged
        return [
            one if self._is_half_a_speech(one) else replace(one, confident=False, doubts=one.doubts | {"trust"})
            for one in judged
        ]

    def _is_half_a_speech(self, found: Judgement) -> bool:
        """A knight's words made true without a knave's made false: a helper may have that wrong for every speaker."""
        expected = found.expected
        if (
            found.verdict is not Verdict.DIFFERS
            or not expected
            or expected.op != "="
            or not self._alignment.interpreter.finder.truth
        ):
            return False
        actual = build.all_of(constraint.term for constraint in found.constraints)
        return bool(self._prover.equivalent(actual, build.implies(*expected.args), effort=EFFORT))

    def _pairs(self) -> Iterator[tuple[Statement, Unit]]:
        """Open sentences with the code that seems meant for them, which then is spare no longer."""
        chosen: dict[Statement, Unit] = {}
        for likeness, statement, unit in self._alignment.pairs(4):
            if likeness >= _PAIRED and statement not in chosen and unit not in chosen.values():
                chosen[statement] = unit
        taken = {piece for unit in chosen.values() for piece in unit.pieces}
        self._spare = [piece for piece in self._spare if piece not in taken]
        return iter(chosen.items())

    def _lower(self, formula: Formula, like: Iterable[Piece]) -> Term | None:
        """In the manner of the code that it is compared with: with quantifiers, or spelled out."""
        pieces, vocabulary = list(like), self._program.vocabulary
        is_ground = bool(pieces) and not any(part.op in QUANTIFIERS for piece in pieces for part in walk(piece.formula))
        sorts = [vocabulary.sort_of(part.name, part) or "" for part in walk(formula) if part.op in QUANTIFIERS]
        is_looped = len({key for piece in pieces for key in piece.individuals}) > len(individuals_in(formula)) + 1
        spelled = all(map(vocabulary.is_closed, sorts)) and ((is_ground and is_looped) or not vocabulary.quantified)
        has_free = any(not vocabulary.individuals[key].names for piece in pieces for key in piece.individuals)
        return self._program.encoding.lower(formula, spelled and not has_free)

    def _fitted(self, statement: Statement, fit: Fit) -> Judgement:
        constraints = _constraints(fit.pieces)
        same = Judgement(statement, Verdict.SAME, constraints)
        if fit.turned:
            key, order = fit.turned
            formula = reordered(fit.formula, key, [order.index(at) for at in range(len(order))])
        elif fit.synonym:
            formula = with_predicate(fit.formula, *fit.synonym[::-1])
        else:
            formula = fit.strict or fit.formula
        if formula == fit.formula:
            is_whole = not any(part.op == "unknown" for part in walk(fit.meaning.formula)) or bool(fit.guessed)
            is_clear = is_whole or not self._program.vocabulary.has_numbers
            return (
                replace(same, expected=self._lower(fit.formula, fit.pieces))
                if is_clear
                else replace(same, verdict=Verdict.NOT_UNDERSTOOD)
            )
        doubts = self._doubts.of(fit.tagging, fit.meaning, predicates_in(fit.formula))
        guards = self._alignment.fitter.guards(fit.formula, fit.pieces)
        found = self._difference(statement, fit.pieces, formula, guards)
        if found.verdict is not Verdict.DIFFERS:
            return same
        if fit.turned:
            confident = self._is_clearly_turned(fit, doubts, found)
            return replace(found, confident=confident, code="swapped-arguments", doubts=frozenset(doubts))
        if fit.synonym and self._program.uses[fit.synonym[0]] + self._is_named(fit.synonym[1], statement) == 0:
            return same
        if not doubts - {"class"} and (fit.synonym or self._lacks_a_modifier(fit, formula)):
            return found
        return (
            replace(found, doubts=frozenset({"liberty", *doubts}))
            if not is_grave(doubts) and self._matters(found)
            else same
        )

    def _lacks_a_modifier(self, fit: Fit, strict: Formula) -> bool:
        """Whether a fact's code leaves out something that the program has a predicate for."""
        lacking = set(predicates_in(strict)).difference(predicates_in(fit.formula))
        is_fact = all(part.op == "atom" for part in conjuncts(strict))
        return is_fact and any(len(self._program.vocabulary.predicates[key].sorts) > 1 for key in lacking)

    def _is_named(self, key: str, but: Statement) -> bool:
        others = (one for one in self._alignment.statements if one is not but)
        return any(mention.key == key for one in others for mention in one.tagging.mentions)

    def _is_clearly_turned(self, fit: Fit, doubts: set[str], found: Judgement) -> bool:
        assert fit.turned
        key = fit.turned[0]
        item = next((item for item in fit.tagging.items if item.key == key), None)
        if item is None or is_grave(doubts) or "mutual" in doubts:
            return False
        others = [other for other in self._alignment.fits() if not other.turned and key in predicates_in(other.formula)]
        if any(one[:5] == item[:5] and one.passive == item.passive for other in others for one in other.tagging.items):
            return not doubts - {"class"} or self._matters(found)
        name = self._program.vocabulary.predicates[key].names[0]
        is_verb = name[0].endswith(("s", "ed")) and name[0] not in ("is", "has") and item.sure
        return is_verb and not doubts - {"class"} and (not item.passive or bool(others))

    def _matters(self, found: Judgement) -> bool:
        if found.expected is None:
            return False
        if found.statement.is_claim:
            claims = {constraint.term: found.expected for constraint in found.constraints}
            return self.impact.of_rewriting(lambda term: term.substitute(claims))
        return self.impact.of_replacing(found.constraints, found.expected)

    def _difference(
        self,
        statement: Statement,
        pieces: Sequence[Piece],
        formula: Formula,
        guards: Iterable[str],
        rivals: Sequence[Formula] = (),
    ) -> Judgement:
        """DIFFERS, if Z3 finds that the code says neither the formula nor any of its rivals."""
        constraints = _constraints(pieces)
        # Whole constraints are compared and rewritten, so what else they hold must be kept.
        owned = {piece for fit in self._alignment.fits() if fit is not statement.fit for piece in fit.pieces}
        rest = [
            p.formula for p in self._program.pieces if p.constraint in constraints and p in owned and p not in pieces
        ]
        rest = [] if statement.is_claim else rest
        given = self._background(constraints, guards, statement.is_claim)
        actual = build.all_of(constraint.term for constraint in constraints)
        terms = [self._lower(conjoin([*rest, one]), pieces) for one in (formula, *rivals[:_MOST_RIVALS])]
        answers = [self._prover.equivalent(actual, term, given, EFFORT) if term else None for term in terms]
        if True in answers:
            return Judgement(statement, Verdict.SAME, constraints, terms[answers.index(True)])
        if answers[0] is None:
            return Judgement(statement, Verdict.NOT_UNDERSTOOD, constraints)
        return Judgement(statement, Verdict.DIFFERS, constraints, terms[0], given=given)

    def _background(self, apart: Sequence[Constraint], guards: Iterable[str], is_claim: bool) -> tuple[Term, ...]:
        """Code that belongs to no sentence, such as symmetry, and that all things are of the unsaid classes."""
        spare = [one for one in _constraints(self._spare) if one not in apart and one.role is Role.PREMISE]
        found = [constraint.term for constraint in spare[:_MOST_BACKGROUND]]
        for key in sorted(guards):
            if term := self._program.encoding.lower(Formula("all", "$0", (atom(key, "$0"),))):
                found.append(term)
        return tuple(found) if self._prover.satisfiable(*found, effort=EFFORT) is not False else ()

    def _paired(self, statement: Statement, unit: Unit) -> Judgement:
        near = self._alignment.fitter.nearest(statement, unit)
        if near is None:
            return Judgement(statement, Verdict.NOT_UNDERSTOOD, _constraints(unit.pieces))
        pieces = [*unit.pieces, *(() if statement.is_claim else self._rest_of(near.formula, unit))]
        self._spare = [piece for piece in self._spare if piece not in pieces]
        found = self._difference(statement, pieces, near.formula, near.guards, near.rivals)
        if found.verdict is not Verdict.DIFFERS:
            return found
        doubts = self._doubts.of(near.tagging, near.meaning, unit.predicates | unit.individuals)
        doubts |= self._mismatch(near, pieces, statement)
        if not self._is_one_slip(near, pieces):
            is_alike = set(predicates_in(near.formula)) == set(predicates_in(near.code)) and "class" not in doubts
            doubts.add(
                "far" if is_alike and sum(part.op in QUANTIFIERS for part in walk(near.formula)) < 2 else "tangled"
            )
        confident = not doubts - {"class"} or (not is_grave(doubts) and self._matters(found))
        return replace(found, confident=confident, doubts=frozenset(doubts))

    def _is_one_slip(self, near: Nearest, pieces: Sequence[Piece]) -> bool:
        program = self._program
        rest = [piece.formula for piece in pieces if piece not in near.unit.pieces]
        code = conjoin([near.code, *rest])
        if program.worlds.entails(program.forms(near.formula)[-1:], code) and len(pieces) > 1:
            return True  # a part or an individual is left out
        truth = program.worlds.truth(code)
        spelled = len(pieces) > 1 or not program.vocabulary.quantified
        for said in (near.formula, *near.rivals[:2]):
            for slip in islice(slips(said, code), _MOST_SLIPS):
                if any(program.worlds.truth(form) == truth for form in (program.forms(slip) if spelled else [slip])):
                    return True
        return False

    def _rest_of(self, formula: Formula, unit: Unit) -> list[Piece]:
        """Other code that holds a part of the sentence."""
        parts = [part for form in self._program.forms(formula) for part in conjuncts(form)]
        owned = [piece for piece in self._program.support(parts, self._spare) if piece not in unit.pieces]
        return owned

    def _mismatch(self, near: Nearest, pieces: Sequence[Piece], statement: Statement) -> set[str]:
        """The doubts that arise when code and sentence do not speak of the same things."""
        said = set(predicates_in(near.formula))
        coded = {key for piece in pieces for key in piece.predicates} - near.guards
        extra, lacking = coded - said, said - coded
        found = {"guess"} if near.guessed else set()
        if any(not self._program.vocabulary.predicates[key].names for key in extra):
            found.add("number")
        if len(extra) > 1 or (extra and len(lacking) > 1) or len(lacking) > len(said & coded) + len(extra):
            found |= {"strained"}
        elif extra:
            found.add("extra")
        if (extra or lacking) and len(self._doubts.strange_words(near.tagging)) > 2 + len(said):
            found.add("words")
        people = {key for piece in pieces for key in piece.individuals}
        strangers = people.difference(individuals_in(near.formula))
        is_general = any(part.op in QUANTIFIERS for part in walk(near.formula))
        if any(
            self._program.vocabulary.individuals[key].names and not self._is_named(key, statement) for key in strangers
        ) and not (is_general and len(people) > 1):
            found.add("name")
        return found

    def _lone(self, statement: Statement) -> Judgement:
        """A sentence for which no code was found."""
        unread = Judgement(statement, Verdict.NOT_UNDERSTOOD)
        meanings = self._alignment.interpreter.meanings(statement, statement.tagging)
        if not meanings:
            return unread
        formula = self._by_elimination(meanings[0].formula)
        said = settled(formula)
        expected = self._lower(self._usual_choice(said), ()) if said else None
        if said is None or expected is None or not predicates_in(said):
            return unread
        truths = {self._program.worlds.truth(form) for one in choices(said) for form in self._program.forms(one)}
        if any(self._program.worlds.truth(claim.formula) in truths for claim in self._program.claims):
            return unread  # it is what the program sets out to test
        premises = [constraint.term for constraint in self._trace.constraints if constraint.role is not Role.QUERY]
        support = self._program.support(
            [part for form in self._program.forms(self._usual_choice(said)) for part in conjuncts(form)]
        )
        is_possible = self._prover.satisfiable(given=premises, effort=EFFORT) is not False
        if is_possible:
            readings = [one for meaning in meanings[:3] if (one := settled(meaning.formula))]
            terms = [self._lower(choice, ()) for one in readings for choice in list(choices(one))[:2]]
            if any(term and self._prover.entails(premises, term, EFFORT) is not False for term in terms):
                is_clear = not self._doubts.of(statement.tagging, meanings[0]) - {"class"}
                return Judgement(statement, Verdict.SAME, _constraints(support), expected) if is_clear else unread
        keys = set(predicates_in(said))
        if any(
            2 * len(unit.predicates & keys) >= len(keys)
            or (not self._is_readable(unit) and self._shares(unit, expected))
            for unit in units_of(self._spare)
        ):
            return unread
        doubts = self._doubts.of(statement.tagging, meanings[0]._replace(formula=formula))
        if len(self._doubts.strange_words(statement.tagging)) > 1 + 2 * sum(
            not self._program.uses[key] for key in keys
        ) + len(keys):
            doubts.add("words")
        if not is_possible:  # leaving a sentence out cannot have caused that
            doubts.add("lost")
        found = Judgement(statement, Verdict.ABSENT, (), expected, doubts=frozenset(doubts))
        is_borne = not is_grave(doubts) and doubts.isdisjoint(("words", "unknown", "weak", "object"))
        return replace(found, confident=not doubts - {"class"} or (is_borne and self._matters(found)))

    def _is_readable(self, unit: Unit) -> bool:
        return all(self._program.vocabulary.predicates[key].names for key in unit.predicates)

    def _shares(self, unit: Unit, expected: Term) -> bool:
        return not set(expected.symbols()).isdisjoint(unit.pieces[0].constraint.term.symbols())

    def _by_elimination(self, formula: Formula) -> Formula:
        """If one phrase names nothing and one declared predicate is neither named nor used, they are each other's."""
        vocabulary = self._program.vocabulary
        named = {mention.key for one in self._alignment.statements for mention in one.tagging.mentions}
        idle = [
            one
            for key, one in vocabulary.predicates.items()
            if one.names and not self._program.uses[key] and key not in named
        ]
        heads = {part.args[0] for part in walk(formula) if part.op == "aside" and part.name == "head"}
        unknowns = [part for part in walk(formula) if part.op == "unknown"]
        unknowns = [part for part in unknowns if part not in heads] or unknowns
        if len(idle) != 1 or len(unknowns) != 1 or len(idle[0].sorts) > len(unknowns[0].terms):
            return formula
        guess = atom(idle[0].key, *unknowns[0].terms[: len(idle[0].sorts)])
        guessed = rewrite(formula, lambda part: guess if part == unknowns[0] else part)
        return guessed if settled(guessed) and vocabulary.is_well_sorted(settled(guessed) or guessed) else formula

    def _usual_choice(self, said: Formula) -> Formula:
        """A bare "either" is taken as the program takes the others."""
        votes: Counter[bool] = Counter()
        for fit in self._alignment.fits():
            if any(part.op == "either" and part.name == "bare" for part in walk(fit.meaning.formula)):
                votes[any(part.op in ("xor", "count") for part in walk(fit.formula))] += 1
        return list(choices(said))[-1 if votes[True] > votes[False] else 0]


def _unless_groundless(found: Judgement) -> Judgement:
    """A verdict with grave doubts is not even worth a hint."""
    if found.confident or found.verdict is Verdict.SAME or not is_grave(found.doubts):
        return found
    return replace(found, verdict=Verdict.NOT_UNDERSTOOD)


def _constraints(pieces: Iterable[Piece]) -> tuple[Constraint, ...]:
    return tuple(dict.fromkeys(piece.constraint for piece in pieces))
