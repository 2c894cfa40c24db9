"""Correct programs with their problems, from which pairs are made."""

from __future__ import annotations

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from prefrag_engine.files import read_program
from prefrag_engine.problem.find import find_problem
from prefrag_engine.problem.model import Sidecar
from prefrag_engine.problem.parse import parse_problem
from prefrag_engine.retrieval.pairs import USER
from prefrag_engine.source import Source
from prefrag_kb.folders import SEEDS


@dataclass(frozen=True)
class SeedFile:
    """A program that is said to be correct, and has yet to be run."""

    id: str
    base: str
    scenario: str
    source: Source
    sidecar: Sidecar | None
    expected: str | None = None  # what it must print


def shipped_seeds(folder: Path = SEEDS) -> list[SeedFile]:
    return [_read(path) for path in sorted(folder.glob("*/*.py"), key=lambda path: (path.parent.name, path.stem))]


def _read(path: Path) -> SeedFile:
    program, problem, expected = (
        path.with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".py", ".problem.md", ".expected.txt")
    )
    scenario = re.sub(r"-\d+$", "", path.stem)
    return SeedFile(path.stem, path.parent.name, scenario, Source(program), parse_problem(Source(problem)), expected)


def users_seed(path: Path) -> SeedFile:
    """Its id follows from its place, so building it again replaces its pairs. Raises an InputError."""
    source = read_program(path).source
    name = f"{path.stem}-{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]}"
    return SeedFile(name, USER, name, source, find_problem(source))
