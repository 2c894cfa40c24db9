"""What became of one file."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from prefrag_engine.files import TextFile
from prefrag_engine.findings import Related, Report
from prefrag_engine.source import Source


@dataclass(frozen=True)
class Outcome:
    path: Path
    report: Report  # of the text after any fixes
    original: TextFile | None = None  # set if fixes change the text
    applied: tuple[str, ...] = ()  # their titles

    @property
    def name(self) -> str:
        return shown(self.path)

    @property
    def problem_name(self) -> str | None:
        problem = self.report.problem
        return shown(problem.source.path or self.path) if problem else None

    def place_of(self, related: Related) -> tuple[str, Source]:
        if related.in_problem and self.report.problem and self.problem_name:
            return self.problem_name, self.report.problem.source
        return self.name, self.report.source


def shown(path: Path) -> str:
    """Relative to the current folder if it lies there, with forward slashes."""
    if path.is_absolute() and path.is_relative_to(os.getcwd()):
        path = path.relative_to(os.getcwd())
    return path.as_posix()
