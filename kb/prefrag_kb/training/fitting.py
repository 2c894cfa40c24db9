"""The two learners. Neither draws random numbers, so the same examples give the same weights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from prefrag_engine.patterns.model import Tree

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

LEAST_SCENARIOS = 3  # a cue seen in fewer belongs to a story and not to the language
CUE_PENALTY, CUE_STEPS, CUE_RATE = 1.5, 120, 0.25
LEAST_WEIGHT = 0.02
TREES, DEPTH, RATE = 160, 4, 0.08
LEAF_PENALTY, LEAST_LEAF = 8.0, 2.0
BINS = 16
FACTS_A_TREE = 2  # each tree sees one fact in this many, so that no few facts decide alone


@dataclass(frozen=True)
class Choice:
    """A preferred formula among its rejected variants, each given as how its cues differ from the preferred."""

    scenario: str
    rejected: Sequence[Mapping[str, int]]


def fit_cues(choices: Sequence[Choice]) -> dict[str, float]:
    """Weights under which each preferred side is likeliest among its variants: conditional logistic regression."""
    seen = {(cue, choice.scenario) for choice in choices for variant in choice.rejected for cue in variant}
    names = sorted(cue for cue, count in Counter(cue for cue, _ in seen).items() if count >= LEAST_SCENARIOS)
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


def fit_trees(facts: Sequence[Mapping[str, float]], labels: Sequence[bool], weights: Sequence[float]) -> list[Tree]:
    """Gradient-boosted trees for the logarithm of the odds."""
    if len(set(labels)) < 2:
        return []
    grower, truth, weight = _Grower(facts), np.array(labels, float), np.array(weights)
    prior = round(float(np.log((truth @ weight) / ((1 - truth) @ weight))), 3)
    trees: list[Tree] = [prior]
    scores = np.full(len(truth), prior)
    for number in range(TREES):
        chance = 1 / (1 + np.exp(-scores))
        trees.append(grower.grow(number, weight * (truth - chance), weight * chance * (1 - chance), scores))
    return trees


class _Grower:
    def __init__(self, facts: Sequence[Mapping[str, float]]) -> None:
        self._names = list(facts[0])
        table = np.array([[row[name] for name in self._names] for row in facts], float).T
        quantiles = np.linspace(0, 1, BINS + 1)[1:-1]
        self._cuts = [
            np.unique(np.round(values if len(values := np.unique(row)) < BINS else np.quantile(row, quantiles), 2))
            for row in table
        ]
        self._bins = np.array([np.searchsorted(cuts, row) for cuts, row in zip(self._cuts, table, strict=True)])

    def grow(self, number: int, slope: Floats, curve: Floats, scores: Floats) -> Tree:
        """Adds the new tree's values to `scores`."""
        offered = [fact for fact in range(len(self._names)) if hash((number, fact)) // 8 % FACTS_A_TREE == 0]

        def branch(rows: Indexes, depth: int) -> Tree:
            split = self._best_split(offered, rows, slope[rows], curve[rows]) if depth else None
            if split is None:
                value = round(float(RATE * slope[rows].sum() / (curve[rows].sum() + LEAF_PENALTY)), 3)
                scores[rows] += value
                return value
            fact, cut = split
            low = self._bins[fact, rows] <= cut
            sides = branch(rows[low], depth - 1), branch(rows[~low], depth - 1)
            return [self._names[fact], float(self._cuts[fact][cut]), *sides]

        return branch(np.arange(len(slope)), DEPTH)

    def _best_split(self, offered: list[int], rows: Indexes, slope: Floats, curve: Floats) -> tuple[int, int] | None:
        if curve.sum() < 2 * LEAST_LEAF or not offered:
            return None
        bins = [self._bins[fact, rows] for fact in offered]
        low_slope, low_curve = (
            np.array([np.bincount(row, values, BINS) for row in bins]).cumsum(axis=1) for values in (slope, curve)
        )
        high_slope, high_curve = slope.sum() - low_slope, curve.sum() - low_curve
        gain = low_slope**2 / (low_curve + LEAF_PENALTY) + high_slope**2 / (high_curve + LEAF_PENALTY)
        gain[np.minimum(low_curve, high_curve) < LEAST_LEAF] = 0
        fact, cut = np.unravel_index(gain.argmax(), gain.shape)
        is_better = gain.max() > slope.sum() ** 2 / (curve.sum() + LEAF_PENALTY) + 1
        return (offered[fact], int(cut)) if is_better else None
