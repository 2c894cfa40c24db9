"""What a check reports. Plain data that can be sent between processes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from prefrag_engine.problem.model import Problem, Sentence
from prefrag_engine.source import Edit, Source, Span


class Category(StrEnum):
    DECLARATION = "declaration"
    MISSING = "missing"
    INCONSISTENT = "inconsistent"
    PREDICATE = "predicate"
    QUERY = "query"
    PYTHON = "python"


class Severity(StrEnum):
    ERROR = "error"  # certain
    WARNING = "warning"  # very likely
    HINT = "hint"  # worth a look


class Evidence(StrEnum):
    SYNTAX = "syntax"
    RUN = "run"
    SOLVER = "solver"
    TEXT = "text"
    PATTERN = "pattern"
    LLM = "llm"


class Verdict(StrEnum):
    SAME = "same"
    DIFFERS = "differs"
    ABSENT = "absent"
    NOT_UNDERSTOOD = "not understood"


@dataclass(frozen=True)
class Fix:
    """Edits to the program. A safe fix is the only thing the author can have meant, and changes no working meaning."""

    title: str
    edits: tuple[Edit, ...]
    safe: bool = False


@dataclass(frozen=True)
class Related:
    span: Span
    message: str
    in_problem: bool = False


@dataclass(frozen=True)
class Pattern:
    """A preference pair near to a finding, with the few lines in which its two programs differ."""

    id: str
    similarity: float
    wrong: str = ""
    right: str = ""
    sentence: str | None = None
    explanation: str = ""


@dataclass(frozen=True)
class Finding:
    code: str
    category: Category
    severity: Severity
    message: str
    span: Span
    evidence: Evidence
    sentence: Sentence | None = None
    related: tuple[Related, ...] = ()
    fixes: tuple[Fix, ...] = ()  # best first
    patterns: tuple[Pattern, ...] = ()

    @property
    def is_alarm(self) -> bool:
        return self.severity is not Severity.HINT


@dataclass(frozen=True)
class SentenceReport:
    """How one sentence of the problem stands to the program."""

    sentence: Sentence
    verdict: Verdict
    spans: tuple[Span, ...] = ()  # the code that encodes it, or tries to
    counterexample: str | None = None
    confident: bool = True


@dataclass(frozen=True)
class Report:
    """The findings for exactly this text of the program and of the problem."""

    source: Source
    problem: Problem | None
    stages: Mapping[str, str]  # static, run, problem, retrieval, llm: "ran", "skipped: why" or "incomplete: why"
    findings: tuple[Finding, ...]
    stdout: str | None = None  # None if the program was not run
    finished: bool = False  # the program ran to its end
    sentences: tuple[SentenceReport, ...] = ()
    ill_posed: bool = False  # its premises contradict each other, or it picks no option or several

    @property
    def alarms(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.is_alarm)
