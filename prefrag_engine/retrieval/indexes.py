"""The index of each shelf, grain and group: from memory, from the cache folder, or built."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path

import numpy as np

from prefrag_engine.retrieval import grains
from prefrag_engine.retrieval.embedder import WAITING, Embedder, Progress
from prefrag_engine.retrieval.index import Index, hnswlib_module
from prefrag_engine.retrieval.pairs import AUGMENTED, Mistake, Pair
from prefrag_engine.retrieval.shelf import Shelf
from prefrag_engine.retrieval.storage import locked
from prefrag_engine.retrieval.vectors import VectorCache, Vectors

# Raise these with any change to how vectors are computed or stored; old files are then left unread.
VECTORS_VERSION = 1
INDEX_VERSION = 3
UNUSED_INDEX_SECONDS = 7 * 24 * 3600


class Grain(StrEnum):
    PROGRAM = "programs"
    MISTAKE = "mistakes"


class Indexes:
    def __init__(self, embedder: Embedder, cache: Path, progress: Progress) -> None:
        self._model = embedder.name
        self._folder = cache / "indexes"
        self._progress = progress
        self._vectors = VectorCache(embedder, cache / f"vectors-{VECTORS_VERSION}.sqlite")
        self._loaded: dict[tuple[Path, Grain, str], tuple[str, Index]] = {}

    def program_vector(self, problem: str, program: str, result: str) -> Vectors:
        vector: Vectors = grains.program_vectors([(problem, program, result)], self._vectors.embed)[0]
        return vector

    def mistake_vector(self, mistake: Mistake) -> Vectors:
        vector: Vectors = grains.mistake_vectors([mistake], self._vectors.embed)[0]
        return vector

    def of(self, shelf: Shelf, grain: Grain, group: str) -> Index:
        """Its labels are a pair's row and the number of its flaw."""
        key = (shelf.path, grain, group)
        if key not in self._loaded or self._loaded[key][0] != shelf.digest:
            self._loaded[key] = shelf.digest, self._load_or_build(shelf, grain, group)
        return self._loaded[key][1]

    def _load_or_build(self, shelf: Shelf, grain: Grain, group: str) -> Index:
        graphs = getattr(hnswlib_module(), "__file__", "")  # its forks do not read each other's files
        made_from = hashlib.sha256(ascii((INDEX_VERSION, self._model, graphs, shelf.digest)).encode()).hexdigest()
        path = self._folder / f"{shelf.path.stem}-{grain}-{group}-{made_from[:16]}.npz"
        index = Index.load(path)
        if index is None:
            with locked(self._folder / str(grain), lambda: self._progress(WAITING, 0, 0)):
                index = Index.load(path)
                if index is None:
                    index = self._build(shelf, grain, group)
                    with suppress(OSError):
                        index.save(path)
                        self._remove_outdated(path, is_own=shelf.is_changeable)
        with suppress(OSError):
            os.utime(path)
        return index

    def _build(self, shelf: Shelf, grain: Grain, group: str) -> Index:
        task = f"Indexing {shelf.path.stem} ({group})"
        embed = partial(self._vectors.embed, task=task, progress=self._progress)
        labels = _programs_in(shelf, group) if grain is Grain.PROGRAM else _mistakes_in(shelf, group)
        kinds = [shelf[row].flaws[number].kind if grain is Grain.MISTAKE else "" for row, number in labels]
        if not labels:
            vectors: Vectors = np.zeros((0, 0), dtype=np.float32)
        elif grain is Grain.MISTAKE:
            mistakes = [shelf[row].mistake(shelf[row].flaws[number]) for row, number in labels]
            vectors = grains.mistake_vectors(mistakes, embed)
        else:
            # A seed's pairs differ from it in a few tokens, so they share its vector and differ by their results.
            programs = [(shelf[row].seed.problem, shelf[row].seed.program, shelf[row].result) for row, _ in labels]
            vectors = grains.program_vectors(programs, embed)
        return Index.build(vectors, labels, kinds, partial(self._progress, task))

    def _remove_outdated(self, newest: Path, is_own: bool) -> None:
        """Another installation may share the folder, so indexes of shipped pairs go only when long unused."""
        for path in self._folder.glob(newest.name.rpartition("-")[0] + "-*.npz"):
            if path != newest and (is_own or time.time() - path.stat().st_mtime > UNUSED_INDEX_SECONDS):
                path.unlink()


def _programs_in(shelf: Shelf, group: str) -> list[tuple[int, int]]:
    return [(row, 0) for row, pair in _simplest_first(shelf) if group in _groups(pair)]


def _mistakes_in(shelf: Shelf, group: str) -> list[tuple[int, int]]:
    pairs = _simplest_first(shelf)
    flaws = ((row, number, flaw) for row, pair in pairs for number, flaw in enumerate(pair.flaws))
    return [
        (row, number) for row, number, flaw in flaws if flaw.category == group and len(flaw.span) + len(flaw.right_span)
    ]


def _groups(pair: Pair) -> Sequence[str]:
    return (AUGMENTED,) if pair.augmented else pair.categories


def _simplest_first(shelf: Shelf) -> list[tuple[int, Pair]]:
    return sorted(enumerate(shelf), key=lambda entry: len(entry[1].flaws))
