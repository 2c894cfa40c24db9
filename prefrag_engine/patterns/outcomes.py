"""How a program's run came out, and how it would with one formula changed. The program is not run again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cached_property

from prefrag_engine.analysis.effects import EFFORT, premises_conflict, sampled_checks, terms_of
from prefrag_engine.analysis.options import option_tests
from prefrag_engine.analysis.question import Asks, read_question
from prefrag_engine.answers import printed_options
from prefrag_engine.context import Context
from prefrag_engine.logic.terms import Term
from prefrag_engine.patterns.formulas import Formula
from prefrag_engine.trace.model import Check

MOST_REPLAYED = 8


class State(IntEnum):
    ANSWERS = 0  # nothing shows that it is wrong
    TOO_LOOSE = 1  # not one option, and more is possible than should be
    NOT_ONE_OPTION = 2
    TOO_TIGHT = 3
    CONTRADICTORY = 4


class Change(IntEnum):
    BREAKS = -1  # the premises would contradict each other, or there would not be one option
    NOTHING = 0
    UNKNOWN = 1
    RESULT = 2
    CURES = 3


class Outcome:
    def __init__(self, context: Context) -> None:
        assert context.trace and context.problem
        self._context = context
        self.question = read_question(context.problem)
        self._chosen = None if self.question.takes_several else printed_options(context.trace.stdout, context.problem)
        tests = option_tests(context)
        complete = len(tests) == len(context.problem.options) and all(len(test.checks) == 1 for test in tests)
        self._tests = tests if complete and self._chosen is not None else ()
        self._checks = [test.check for test in self._tests] or sampled_checks(context)[:MOST_REPLAYED]
        self.sat_share = sum(check.result == "sat" for check in self._checks) / max(1, len(self._checks))
        self.has_option_tests = bool(self._tests)

    @cached_property
    def state(self) -> State:
        if premises_conflict(self._context) and self.question.asks is not Asks.FEASIBILITY:
            return State.CONTRADICTORY
        if self._chosen is None or len(self._chosen) == 1:
            return State.ANSWERS
        if self._picking is None:
            return State.NOT_ONE_OPTION
        return State.TOO_LOOSE if bool(self._chosen) == self._picking else State.TOO_TIGHT

    @cached_property
    def _picking(self) -> bool | None:
        """Whether an option is picked when its check is satisfiable, or when it is not."""
        picks = {(test.check.result == "sat") == (test.option.letter in (self._chosen or ())) for test in self._tests}
        return picks.pop() if len(picks) == 1 else None

    def after(self, formula: Formula, change: Callable[[Term], Term]) -> Change:
        replaced = {term: change(term) for term in formula.terms}
        answers: list[bool | None] = []
        for check in self._checks:
            answers.append(self._replay(check, formula, replaced))
            if answers[-1] is None:
                return Change.UNKNOWN
        if answers == [check.result == "sat" for check in self._checks]:
            return Change.UNKNOWN if self._answers_by_model else Change.NOTHING
        if not self._is_sound(answers, formula, replaced):
            return Change.BREAKS
        is_cure = self.state is State.CONTRADICTORY or (self.state and self._picking is not None)
        return Change.CURES if is_cure else Change.RESULT

    @property
    def _answers_by_model(self) -> bool:
        return not self._tests and any(check.model_read for check in self._checks)

    def _is_sound(self, answers: Sequence[bool | None], formula: Formula, replaced: dict[Term, Term]) -> bool:
        assert self._context.trace
        if self._picking is not None and answers.count(self._picking) != 1:
            return False
        if any(answers):
            return True
        premises = [one.term.substitute(replaced) for one in self._context.trace.premises]
        return self._context.prover.satisfiable(given=premises, effort=EFFORT) is not False

    def _replay(self, check: Check, formula: Formula, replaced: dict[Term, Term]) -> bool | None:
        old, new = terms_of(check), []
        for one in check.constraints:
            spans = [one.span, *([one.negated.span] if one.negated else [])]
            is_own = formula.is_inner or any(span.overlaps(formula.span) for span in spans)
            new.append(one.term.substitute(replaced) if is_own else one.term)
        if new == old:
            return check.result == "sat"
        shared = len(new) - len(check.query) if all(one in check.query for one in check.constraints[-1:]) else len(new)
        return self._context.prover.satisfiable(*new[shared:], given=new[:shared], effort=EFFORT)
