"""The work on one file, as done in a checker process."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from prefrag_engine import files
from prefrag_engine.checker import Checker
from prefrag_engine.findings import Report
from prefrag_engine.limits import InputError
from prefrag_engine.llm.endpoint import Endpoint
from prefrag_engine.problem.find import ProblemError, find_problem
from prefrag_engine.settings import Settings
from prefrag_engine.source import Source
from prefrag_lsp.checkers import check_source, without_problem
from prefrag_lsp.cli.outcome import Outcome
from prefrag_lsp.failures import UNREADABLE_FILE

# The engine keeps its own limits in processor time. These only catch a hang, and allow for a busy machine.
LIMITS_PER_CHECK, SPARE_SECONDS, CHECKS_PER_FIX = 8, 30, 5
REQUESTS_PER_FILE = 4


@dataclass(frozen=True)
class Job:
    path: Path
    settings: Settings
    problem_path: Path | None = None
    fix: bool = False
    unsafe: bool = False
    endpoint: Endpoint | None = None  # the model to ask, if one is to be asked

    @property
    def patience(self) -> float:
        """The seconds after which its checker is taken to hang."""
        check = self.settings.time_limit * LIMITS_PER_CHECK + SPARE_SECONDS
        asking = REQUESTS_PER_FILE * (self.endpoint.longest_wait + check) if self.endpoint else 0
        return check * (CHECKS_PER_FIX if self.fix else 1) + asking

    def perform(self, checker: Checker) -> Outcome:
        """Writes nothing: this process may be killed at any moment."""
        try:
            file = files.read_program(self.path)
        except InputError as error:
            return Outcome(self.path, UNREADABLE_FILE.report(Source("", self.path), str(error)))
        outcome = self._repair(checker, file) if self.fix else Outcome(self.path, self._check(checker, file.source))
        return self._ask_model(checker, self.endpoint, file, outcome) if self.endpoint else outcome

    def _check(self, checker: Checker, source: Source) -> Report:
        return check_source(checker, source, run=self.settings.run, problem_path=self.problem_path)

    def _ask_model(self, checker: Checker, endpoint: Endpoint, file: files.TextFile, outcome: Outcome) -> Outcome:
        from prefrag_engine.llm.client import Model
        from prefrag_lsp.reviews import review_report, with_review

        review = review_report(checker, Model(endpoint), outcome.report)
        if not self.fix or review.fixed.text == review.source.text:
            return replace(outcome, report=with_review(outcome.report, review))
        report = with_review(self._check(checker, review.fixed), replace(review, source=review.fixed, findings=()))
        return Outcome(self.path, report, file, (*outcome.applied, *(finding.message for finding in review.findings)))

    def _repair(self, checker: Checker, file: files.TextFile) -> Outcome:
        from prefrag_engine.repair.search import repair

        try:
            sidecar = find_problem(file.source, self.problem_path)
        except ProblemError as error:
            repaired = repair(checker, file.source, None, self.unsafe)
            report = without_problem(repaired.report, ProblemError(str(error)))
        else:
            repaired = repair(checker, file.source, sidecar.problem if sidecar else None, self.unsafe)
            report = repaired.report
            # The search never sees a stated answer, and an edit may have moved a docstring's sentences.
            if sidecar and (sidecar.answer or sidecar.problem.source.path == self.path):
                report = self._check(checker, repaired.source)
        if repaired.source.text == file.source.text:
            return Outcome(self.path, report)
        return Outcome(self.path, report, file, tuple(step.fix.title for step in repaired.applied))
