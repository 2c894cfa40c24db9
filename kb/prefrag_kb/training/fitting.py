"""The two learners. Neither draws random numbers, so the same examples give the same weights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from prefrag_engine.patterns.model import Tree

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

LEAST_SCENARIOS = 3  # a cue seen in fewer belongs to a story and not to the language
CUE_PENALTY, CUE_STEPS, CUE_RATE = 2.0, 100, 0.4
LEAST_WEIGHT = 0.02
DEPTH, RATE, LONGEST_STEP = 3, 0.12, 0.4
LEAF_PENALTY, LEAST_LEAF = 30.0, 15.0
QUANTILES = (0.01, 0.03, 0.06, *(tenth / 10 for tenth in range(1, 9)), 0.85, 0.9, 0.93, 0.95, 0.965, 0.98, 0.99)
BINS = len(QUANTILES) + 1
FACTS_IN_7 = 3  # each tree sees so many facts in seven, so that no few facts decide alone
# Facts that can only raise a suspect's odds, or only lower them. The seeds are too few to rule out the reverse.
RISING = {
    *("margin", "all margins", "chance", "fit after", "lost denials", "foreign numbers", "mean fit", "rule-like"),
    *("unused", "unused share", "unused names", "unspelled share", "bare clause", "most surplus", "surplus share"),
    *("lost numbers", "lost figures", "lost limits", "lost share", "unused numbers", "unused limits", "ruling"),
    *(
        "declared, unused",
        "named share",
        "text",
        "allowed margin",
        "allowed share",
        "many solutions",
        "bare supposition",
    ),
}
FALLING = {
    *("share", "share of rules", "pieces", "best fit", "best pass", "best piece", "together", "nameless", "other bare"),
    *("unplaced", "range stated", "half denies"),
}


@dataclass(frozen=True)
class Choice:
    """A preferred formula among its rejected variants, each given as how its cues differ from the preferred."""

    scenario: str
    rejected: Sequence[Mapping[str, int]]


def fit_cues(choices: Sequence[Choice]) -> dict[str, float]:
    """Weights under which each preferred side is likeliest among its variants: conditional logistic regression."""
    seen = {(cue, choice.scenario) for choice in choices for variant in choice.rejected for cue in variant}
    scenarios = Counter(cue for cue, _ in seen)
    names = sorted(cue for cue, count in scenarios.items() if count >= LEAST_SCENARIOS)
    column = {cue: index for index, cue in enumerate(names)}
    variants = [(group, variant) for group, choice in enumerate(choices) for variant in choice.rejected]
    cells = [(row, column[c], n) for row, (_, cues) in enumerate(variants) for c, n in cues.items() if c in column]
    if not cells:
        return {}
    rows, columns, counts = np.array(cells).T
    groups = np.array([group for group, _ in variants])
    weights, squares = np.zeros(len(names)), np.full(len(names), 1e-8)
    for _ in range(CUE_STEPS):
        odds = np.exp(np.minimum(30, np.bincount(rows, weights[columns] * counts, len(variants))))
        shares = odds / (1 + np.bincount(groups, odds)[groups])
        gradient = np.bincount(columns, shares[rows] * counts, len(names)) + CUE_PENALTY * weights
        squares += gradient**2
        weights -= CUE_RATE * gradient / np.sqrt(squares)
    return {cue: round(float(w), 2) for cue, w in zip(names, weights, strict=True) if abs(w) >= LEAST_WEIGHT}


@dataclass(frozen=True)
class Lineup:
    """The suspects of one program. None is guilty in a seed, or where the flaw lies elsewhere."""

    facts: Sequence[Mapping[str, float]]
    kinds: Sequence[int]  # each kind of suspect has its own facts and its own trees
    guilty: Sequence[bool]
    starts: Sequence[float]  # the scores that the trees add to
    weight: float = 1.0


def fit_trees(lineups: Sequence[Lineup], kinds: int, rounds: int) -> list[list[Tree]]:
    """Gradient-boosted trees under which the guilty suspect is likeliest in its line-up, or else nobody."""
    facts = [row for lineup in lineups for row in lineup.facts]
    group = np.array([index for index, lineup in enumerate(lineups) for _ in lineup.facts], np.intp)
    kind = np.array([one for lineup in lineups for one in lineup.kinds])
    guilty = np.array([one for lineup in lineups for one in lineup.guilty], float)
    scores = np.array([one for lineup in lineups for one in lineup.starts], float)
    weight = np.array([lineup.weight for lineup in lineups])[group]
    members = [np.flatnonzero(kind == one) for one in range(kinds)]
    growers = {one: _Grower([facts[row] for row in rows]) for one, rows in enumerate(members) if len(rows)}
    trees: list[list[Tree]] = [[] for _ in members]
    for number in range(rounds if facts else 0):
        odds = np.exp(scores)
        chance = odds / (1 + np.bincount(group, odds)[group])
        truth = guilty * odds / np.maximum(np.bincount(group, guilty * odds)[group], 1e-300)
        slope, curve = weight * (truth - chance), weight * chance * (1 - chance)
        for one, grower in growers.items():
            tree, values = grower.grow(number, slope[members[one]], curve[members[one]])
            trees[one].append(tree)
            scores[members[one]] += values
    return trees


class _Grower:
    def __init__(self, facts: Sequence[Mapping[str, float]]) -> None:
        self._names = list(facts[0])
        table = np.array([list(row.values()) for row in facts], float).T
        self._cuts = [_cuts(row) for row in table]
        self._bins = np.array([np.searchsorted(cuts, row) for cuts, row in zip(self._cuts, table, strict=True)])
        self._ways = np.array([(name in RISING) - (name in FALLING) for name in self._names])

    def grow(self, number: int, slope: Floats, curve: Floats) -> tuple[Tree, Floats]:
        """A tree, and its value for each row."""
        offered = [fact for fact, name in enumerate(self._names) if crc32(f"{name}{number}".encode()) % 7 < FACTS_IN_7]
        values = np.zeros(len(slope))

        def branch(rows: Indexes, depth: int) -> Tree:
            split = self._best_split(offered, rows, slope[rows], curve[rows]) if depth else None
            if split is None:
                step = RATE * slope[rows].sum() / (curve[rows].sum() + LEAF_PENALTY)
                values[rows] = value = round(float(np.clip(step, -LONGEST_STEP, LONGEST_STEP)), 3)
                return value
            fact, cut = split
            low = self._bins[fact, rows] <= cut
            sides = branch(rows[low], depth - 1), branch(rows[~low], depth - 1)
            return [self._names[fact], float(self._cuts[fact][cut]), *sides]

        return branch(np.arange(len(slope)), DEPTH), values

    def _best_split(self, offered: list[int], rows: Indexes, slope: Floats, curve: Floats) -> tuple[int, int] | None:
        if curve.sum() < 2 * LEAST_LEAF or not offered:
            return None
        bins = [self._bins[fact][rows] for fact in offered]
        low_slope, low_curve = (
            np.array([np.bincount(row, values, BINS) for row in bins]).cumsum(axis=1) for values in (slope, curve)
        )
        high_slope, high_curve = slope.sum() - low_slope, curve.sum() - low_curve
        low, high = low_slope / (low_curve + LEAF_PENALTY), high_slope / (high_curve + LEAF_PENALTY)
        gain = low * low_slope + high * high_slope
        gain[(np.minimum(low_curve, high_curve) < LEAST_LEAF) | ((high - low) * self._ways[offered, None] < 0)] = 0
        fact, cut = np.unravel_index(gain.argmax(), gain.shape)
        is_better = gain.max() > slope.sum() ** 2 / (curve.sum() + LEAF_PENALTY) + 1
        return (offered[fact], int(cut)) if is_better else None


def _cuts(row: Floats) -> Floats:
    """More of them among the highest values, where the few guilty suspects are."""
    values = np.unique(row)
    return np.unique(np.round(values if len(values) < BINS else np.quantile(row, QUANTILES), 2))
