"""Which sentence each formula is meant for: by shared words, by comments, and because code follows the text's order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from prefrag_engine.context import Context
from prefrag_engine.patterns.formulas import Formula, formulas
from prefrag_engine.patterns.wording import Glossary, Wording

# Scores are logarithms of odds.
STRAY_WORD, UNUSED_WORD = 0.5, 0.3
SHARED_NUMBER, STRAY_NUMBER = 1.2, 0.3
COMMENT, QUERY_IN_QUESTION = 7.0, 2.0
# How much likelier than any other a formula's sentence is, if it comes this far after that of the formula before.
STEPS = {0: 5.0, 1: 12.0, 2: 3.0}


@dataclass(frozen=True, eq=False)
class Link:
    formula: Formula
    wording: Wording
    chance: float
    shares: tuple[float, ...] = ()  # the chance of each stated sentence


class Alignment:
    def __init__(self, context: Context) -> None:
        assert context.problem
        self.context = context
        self.glossary = Glossary(context.problem)
        self.formulas = formulas(context, self.glossary)
        self.used = frozenset[str]().union(*(formula.all_keys for formula in self.formulas))
        self._asked = set(context.problem.question)

    @cached_property
    def links(self) -> list[Link]:
        stated, found = self.glossary.stated, []
        free = [formula for formula in self.formulas if formula.option is None and formula.keys]
        odds = [self._odds(formula) for formula in free]
        in_order = [row for row, formula in zip(odds, free, strict=True) if not formula.is_frame]
        smoothed = iter(_in_order(in_order))
        for formula, row in zip(free, odds, strict=True):
            shares = _normal(row) if formula.is_frame else next(smoothed)
            best = shares.index(max(shares))
            found.append(Link(formula, stated[best], shares[best], tuple(shares)))
        return found + [Link(one, self.glossary.options[one.option], 1.0) for one in self.formulas if one.option]

    @cached_property
    def lowest_bound(self) -> int | None:
        """Where the program's numbering of places starts."""
        for formula in self.formulas:
            for part in formula.terms[0].walk() if formula.is_frame else ():
                if part.op in (">", ">=") and part.args[1].op == "num":
                    return int(part.args[1].value) + (part.op == ">")
                if part.op in ("<", "<=") and part.args[0].op == "num":
                    return int(part.args[0].value) + (part.op == "<")
        return None

    def fit(self, keys: frozenset[str], wording: Wording) -> float:
        """The share of the keys' weight that the sentence has."""
        return self.glossary.total(keys & wording.keys.keys()) / (self.glossary.total(keys) or 1)

    def _odds(self, formula: Formula) -> list[float]:
        scores = [self._score(formula, wording) for wording in self.glossary.stated]
        best = max(scores)
        return [math.exp(max(score - best, -30)) for score in scores]

    def _score(self, formula: Formula, wording: Wording) -> float:
        total, words = self.glossary.total, wording.keys.keys()
        score = total(formula.keys & words) - STRAY_WORD * total(formula.keys - words)
        score -= UNUSED_WORD * total((words & self.used) - formula.all_keys)
        score += SHARED_NUMBER * min(3, len(formula.numbers & wording.values))
        score -= STRAY_NUMBER * min(3, len(wording.values - formula.numbers))
        score += QUERY_IN_QUESTION * (formula.is_query and wording.sentence in self._asked)
        return score + COMMENT * likeness(formula.comment, wording)


def likeness(comment: frozenset[str], wording: Wording) -> float:
    shared = len(comment & wording.keys.keys())
    return shared / math.sqrt(len(comment) * len(wording.keys)) if shared else 0.0


def _in_order(odds: Sequence[list[float]]) -> list[list[float]]:
    """The forward-backward algorithm."""
    forward, backward = _sweep(odds, 1), _sweep(odds[::-1], -1)[::-1]
    return [
        _normal([a * b * c for a, b, c in zip(*rows, strict=True)])
        for rows in zip(odds, forward, backward, strict=True)
    ]


def _sweep(odds: Sequence[list[float]], direction: int) -> list[list[float]]:
    expected = [[1.0] * len(row) for row in odds[:1]]
    for row in odds[:-1]:
        here = _normal([a * b for a, b in zip(row, expected[-1], strict=True)])
        following = [1.0] * len(row)
        for index, share in enumerate(here):
            for step, factor in STEPS.items():
                if 0 <= index + direction * step < len(row):
                    following[index + direction * step] += share * factor
        expected.append(following)
    return expected


def _normal(row: list[float]) -> list[float]:
    total = sum(row)
    return [value / total for value in row]
