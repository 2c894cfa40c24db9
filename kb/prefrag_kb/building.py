"""Builds the pairs of many seeds, in this process or in several."""

from __future__ import annotations

import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from prefrag_engine.checker import Checker
from prefrag_engine.retrieval.pairs import Pair
from prefrag_engine.settings import Settings
from prefrag_kb.builder import Builder, UnfitSeedError
from prefrag_kb.operators import OPERATORS
from prefrag_kb.operators.subject import Operator
from prefrag_kb.seed_files import SeedFile


@dataclass(frozen=True)
class Built:
    file: SeedFile
    pairs: tuple[Pair, ...] = ()
    refusal: str | None = None  # why it cannot be a seed


def build_all(
    files: Sequence[SeedFile],
    settings: Settings,
    journals: Path | None,
    jobs: int = 1,
    operators: Sequence[Operator] = OPERATORS,
) -> Iterator[Built]:
    """In the order given. Raises WorkerUnavailableError."""
    if jobs == 1 or len(files) < 2:
        with Checker(settings) as checker:
            yield from (_build(Builder(checker, journals, operators), file) for file in files)
        return
    pool = ProcessPoolExecutor(min(jobs, len(files)), multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(partial(_build_in_pool, settings, journals, operators), files)
    finally:
        pool.shutdown(cancel_futures=True)


def _build(builder: Builder, file: SeedFile) -> Built:
    try:
        return Built(file, tuple(builder.pairs(file)))
    except UnfitSeedError as error:
        return Built(file, refusal=str(error))


def _build_in_pool(settings: Settings, journals: Path | None, operators: Sequence[Operator], file: SeedFile) -> Built:
    return _build(Builder(_own_checker(settings), journals, operators), file)


@cache
def _own_checker(settings: Settings) -> Checker:
    """Its worker ends with this process."""
    return Checker(settings)
