"""Searches shelves of pairs. Nothing is read, imported or embedded until a search needs it."""

from __future__ import annotations

import heapq
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from prefrag_engine.findings import Category
from prefrag_engine.retrieval.embedder import Embedder, Progress, RetrievalUnavailableError, quiet
from prefrag_engine.retrieval.pairs import AUGMENTED, Flaw, Mistake, Pair, Seed, Selection
from prefrag_engine.retrieval.shelf import Shelf, ShelfError

if TYPE_CHECKING:
    from prefrag_engine.retrieval.indexes import Grain, Indexes
    from prefrag_engine.retrieval.vectors import Vectors

__all__ = ["Hit", "Library", "RetrievalUnavailableError"]

GROUPS = (*Category, AUGMENTED)
PREPARING = "the knowledge base is still being prepared"
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hit:
    pair: Pair
    similarity: float
    flaw: Flaw | None = None  # the one that matched, in a search for a mistake


class Library:
    """Any thread may search. Every search may raise RetrievalUnavailableError.

    With `wait=False`, a search for a mistake never waits for a download or an index: it raises, has them
    prepared in the background, and `on_ready` is called from there once they are.
    """

    def __init__(
        self,
        shelves: Sequence[Shelf],
        embedder: Embedder,
        cache: Path,
        *,
        selection: Selection | None = None,
        progress: Progress = quiet,
        wait: bool = True,
        on_ready: Callable[[], None] | None = None,
    ) -> None:
        self.embedder = embedder
        self.selection = selection or Selection()  # for searches that give none
        self._shelves = list(shelves)
        self._cache = cache
        self._progress = progress
        self._wait = wait
        self._on_ready = on_ready
        self._searching = threading.RLock()
        self._starting = threading.Lock()
        self._warming: threading.Thread | None = None
        self._warm_for: list[Shelf] | None = None
        self._failure: str | None = None

    @property
    def shelves(self) -> list[Shelf]:
        """As their files are now."""
        self._shelves = [shelf.reopened() if shelf.is_stale else shelf for shelf in self._shelves]
        return self._shelves

    def similar_programs(
        self, problem: str, program: str, result: str, k: int = 2, selection: Selection | None = None
    ) -> dict[str, list[Hit]]:
        """The paper's search: the k nearest pairs in each category that has any, and among augmented pairs.

        No pair comes twice, and within a category no seed does. `result` is from results.execution_result.
        """
        from prefrag_engine.retrieval.indexes import Grain

        found: dict[str, list[Hit]] = {}
        taken: set[str] = set()
        with self._searching:
            query = self._indexes.program_vector(problem, program, result)
            for group in GROUPS:
                hits = self._nearest(Grain.PROGRAM, [group], query, selection)
                if best := list(islice(_one_a_seed(hit for hit in hits if hit.pair.id not in taken), k)):
                    found[str(group)] = best
                    taken.update(hit.pair.id for hit in best)
        return found

    def similar_mistakes(
        self,
        mistake: Mistake,
        categories: Iterable[Category] = Category,
        k: int = 3,
        selection: Selection | None = None,
        kind: str | None = None,
    ) -> list[Hit]:
        """The k flaws nearest to one sentence and formula, each from another seed; only of `kind` if it is given."""
        if not self._wait:
            self._refuse_until_warm()
        from prefrag_engine.retrieval.indexes import Grain

        with self._searching:
            hits = self._nearest(
                Grain.MISTAKE, list(categories), self._indexes.mistake_vector(mistake), selection, kind
            )
            return list(islice(_one_a_seed(hits), k))

    def seeds_with_problem(self, problem: str) -> list[Seed]:
        """The seeds that a selection without this problem leaves out."""
        without = Selection(without_problems=(problem,))
        try:
            return [seed for shelf in self.shelves for seed in shelf.seeds.values() if without.has_problem_of(seed)]
        except ShelfError as error:
            raise RetrievalUnavailableError(str(error)) from error

    def warm_up(self, programs: bool = False) -> None:
        """Loads the model and the indexes of mistakes, fetching and building what is lacking."""
        from prefrag_engine.retrieval.indexes import Grain

        with self._searching:
            shelves = self.shelves
            self.embedder.load()
            wanted = {Grain.MISTAKE: tuple(Category), Grain.PROGRAM: GROUPS if programs else ()}
            try:
                for shelf in filter(len, shelves):
                    for grain, groups in wanted.items():
                        for group in groups:
                            self._indexes.of(shelf, grain, group)
            except ShelfError as error:
                raise RetrievalUnavailableError(str(error)) from error
            self._warm_for = shelves

    def start_warming_up(self) -> threading.Thread:
        """`warm_up` in the background, unless that is under way."""
        with self._starting:
            if self._warming is None or not self._warming.is_alive():
                self._warming = threading.Thread(target=self._warm_up_quietly, name="retrieval", daemon=True)
                self._warming.start()
            return self._warming

    def _warm_up_quietly(self) -> None:
        try:
            self.warm_up()
        except Exception as error:
            if not isinstance(error, RetrievalUnavailableError):
                logger.exception("preparing retrieval failed")
            self._failure = str(error)
            return
        self._failure = None
        if self._on_ready:
            self._on_ready()

    def _refuse_until_warm(self) -> None:
        if self._warm_for != self.shelves:
            reason = self._failure or PREPARING
            self.start_warming_up()
            raise RetrievalUnavailableError(reason)

    @cached_property
    def _indexes(self) -> Indexes:
        from prefrag_engine.retrieval.indexes import Indexes

        return Indexes(self.embedder, self._cache, self._progress)

    def _nearest(
        self, grain: Grain, groups: Sequence[str], query: Vectors, selection: Selection | None, kind: str | None = None
    ) -> Iterator[Hit]:
        from prefrag_engine.retrieval.indexes import Grain

        chosen = selection or self.selection

        def hits(shelf: Shelf, group: str) -> Iterator[Hit]:
            for similarity, row, number in self._indexes.of(shelf, grain, group).nearest(query, kind):
                if chosen.admits(pair := shelf[row]):
                    yield Hit(pair, similarity, pair.flaws[number] if grain is Grain.MISTAKE else None)

        try:
            shelves = [shelf for shelf in self.shelves if shelf.bases.intersection(chosen.bases)]
            streams = [hits(shelf, group) for shelf in shelves for group in groups]
            yield from heapq.merge(*streams, key=lambda hit: -hit.similarity)
        except ShelfError as error:
            raise RetrievalUnavailableError(str(error)) from error


def _one_a_seed(hits: Iterable[Hit]) -> Iterator[Hit]:
    seen: set[str] = set()
    for hit in hits:
        if hit.pair.seed.id not in seen:
            seen.add(hit.pair.seed.id)
            yield hit
