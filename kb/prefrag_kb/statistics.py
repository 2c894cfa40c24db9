"""Counts of what the knowledge base holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from prefrag_engine.findings import Category
from prefrag_engine.retrieval.pairs import BASES, Pair


@dataclass(frozen=True)
class Statistics:
    """A pair with several flaws counts under each of their categories and kinds."""

    seeds: int
    scenarios: int
    pairs: int
    combined: int
    augmented: int
    with_sentence: int
    by_category: dict[str, int]
    by_base: dict[str, dict[str, int]]
    by_kind: dict[str, int]


def count(pairs: Iterable[Pair]) -> Statistics:
    pairs = list(pairs)
    seeds = list({pair.seed.id: pair.seed for pair in pairs}.values())
    categories = Counter(category for pair in pairs for category in pair.categories)
    kinds = Counter(kind for pair in pairs for kind in sorted({flaw.kind for flaw in pair.flaws}))
    return Statistics(
        seeds=len(seeds),
        scenarios=len({seed.scenario for seed in seeds}),
        pairs=len(pairs),
        combined=sum(len(pair.flaws) > 1 for pair in pairs),
        augmented=sum(pair.augmented for pair in pairs),
        with_sentence=sum(any(flaw.sentence for flaw in pair.flaws) for pair in pairs),
        by_category={category.value: categories[category] for category in Category},
        by_base={
            base: {
                "seeds": sum(seed.base == base for seed in seeds),
                "scenarios": len({seed.scenario for seed in seeds if seed.base == base}),
                "pairs": sum(pair.seed.base == base for pair in pairs),
            }
            for base in BASES
        },
        by_kind=dict(kinds.most_common()),
    )
