"""A benchmark's items as work for the checker processes that `check` uses."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from prefrag_engine.bench.items import Item
from prefrag_engine.bench.methods import Tools, after_checker_failed, blank_result, evaluate
from prefrag_engine.bench.results import Method
from prefrag_engine.bench.runs import Run
from prefrag_engine.checker import Checker
from prefrag_engine.findings import Report
from prefrag_engine.llm.client import Model
from prefrag_engine.llm.errors import Cause, ModelError
from prefrag_engine.llm.spending import Ledger, ReplyCache
from prefrag_engine.retrieval.library import RetrievalUnavailableError
from prefrag_engine.source import Source
from prefrag_engine.trace.processes import WorkerUnavailableError
from prefrag_lsp.cli.jobs import Job
from prefrag_lsp.cli.outcome import Outcome
from prefrag_lsp.cli.pool import perform_all

NO_REPORT = Report(Source(""), None, {}, ())


@dataclass(frozen=True)
class Ended(Outcome):
    """From a job that came to its end. The pool gives a plain Outcome for one that crashed or hung."""

    obstacle: str | None = None  # what would stop every other job too
    at_cap: bool = False

    @staticmethod
    def by(job: Job, error: Exception | None = None) -> Ended:
        at_cap = isinstance(error, ModelError) and error.cause is Cause.TOKEN_CAP
        return Ended(job.path, NO_REPORT, obstacle=str(error) if error else None, at_cap=at_cap)


@dataclass(frozen=True, kw_only=True)
class ItemJob(Job):
    """All the methods of one item run in turn, so that they share one translation through the cache."""

    run: Run
    item: Item
    cache: ReplyCache
    ledger: Ledger
    home: str | None = None
    drafts: int = 1
    checker_failed: str | None = None  # on the first try

    @property
    def patience(self) -> float:
        return super().patience * (len(self.run.plan.methods) + self.drafts - 1)

    def perform(self, checker: Checker) -> Outcome:
        try:
            checker.runner.describe()
            for method in self.run.to_do(self.item.id):
                self._apply(method, checker)
        except (ModelError, RetrievalUnavailableError, WorkerUnavailableError, OSError) as error:
            return Ended.by(self, error)
        return Ended.by(self)

    def _apply(self, method: Method, checker: Checker) -> None:
        if method is Method.OFFLINE and self.checker_failed:
            self.run.save(after_checker_failed(self.item, checker, self.checker_failed))
            return
        model = Model(self.endpoint, cache=self.cache, ledger=self.ledger) if self.endpoint else None
        self.run.save(evaluate(self.item, method, Tools(checker, model, self.home, self.drafts)))


def work_through(jobs: Sequence[ItemJob], processes: int) -> str | None:
    """Returns what stopped the run early, if anything did."""
    obstacle, crashed = perform_with_progress(jobs, processes)
    again = [replace(jobs[index], checker_failed=cause) for index, cause in crashed.items()]
    if again and not obstacle:
        obstacle, crashed = perform_with_progress(again, processes)
        for index, cause in crashed.items():
            job = again[index]
            for method in job.run.to_do(job.item.id):
                job.run.save(replace(blank_result(job.item, method), failure=cause))
    return obstacle


def perform_with_progress(jobs: Sequence[Job], processes: int) -> tuple[str | None, dict[int, str]]:
    """What stopped the jobs, if anything did, and the cause for each one that crashed or hung."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would keep the pool from forking
    obstacle, crashed = None, {}
    with closing(perform_all(jobs, processes)) as outcomes:
        bar = tqdm(outcomes, total=len(jobs), unit="item", leave=False, disable=not sys.stderr.isatty())
        for index, outcome in enumerate(bar):
            if not isinstance(outcome, Ended):
                crashed[index] = outcome.report.findings[0].message.rstrip(".")
            elif outcome.obstacle:
                obstacle = outcome.obstacle
                if not outcome.at_cap:  # at the cap, requests under way are paid for and may finish
                    break
    return obstacle, crashed
