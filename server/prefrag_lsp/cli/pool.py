"""Checker processes, watched from outside: Z3 can crash, or overrun any limit set from inside."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from multiprocessing.connection import Connection, wait

from prefrag_engine.settings import Settings
from prefrag_engine.source import Source
from prefrag_kb.library import open_library
from prefrag_lsp import memory
from prefrag_lsp.checkers import make_checker
from prefrag_lsp.cli.jobs import Job
from prefrag_lsp.cli.outcome import Outcome
from prefrag_lsp.cli.progress import ProgressLine
from prefrag_lsp.failures import CHECK_FAILED

START_SECONDS = 600  # a checker's first start may build caches
STOP_SECONDS = 2
PR_SET_PDEATHSIG = 1


def perform_all(jobs: Sequence[Job], processes: int) -> Generator[Outcome, None, None]:
    """Each job's outcome, in order, as soon as it is known. Close the iterator to end the processes."""
    waiting = deque(enumerate(jobs))
    finished: dict[int, Outcome] = {}
    # A killed checker cannot remove its temporary files, so they go in a folder of ours.
    temporary = tempfile.TemporaryDirectory(prefix="prefrag-", ignore_cleanup_errors=True)
    pool = [_Slot(temporary.name) for _ in range(min(processes, len(jobs)))]
    try:
        for wanted in range(len(jobs)):
            while wanted not in finished:
                for slot in pool:
                    if waiting and not slot.task:
                        slot.start(*waiting.popleft())
                busy = [slot for slot in pool if slot.task]
                soonest = min(slot.deadline for slot in busy) - time.monotonic()
                # A dead process is seen by its pipe, or within a second if a child of its own holds the pipe.
                wait([slot.pipe for slot in busy], max(0, min(soonest, 1)))
                for slot in busy:
                    finished.update(slot.collect())
            yield finished.pop(wanted)
    finally:
        for slot in pool:
            slot.ask_to_stop()
        for slot in pool:
            slot.stop(0 if slot.task else STOP_SECONDS)
        temporary.cleanup()


class _Slot:
    """A place for one process, which is replaced when it fails."""

    pipe: Connection

    def __init__(self, temporary: str) -> None:
        self._temporary = temporary
        self.task: tuple[int, Job] | None = None
        self.deadline = 0.0
        self._process: multiprocessing.process.BaseProcess | None = None

    def start(self, index: int, job: Job) -> None:
        if not self._process or not self._process.is_alive():
            self.stop(0)
            self._spawn()
        self.task, self.deadline = (index, job), time.monotonic() + START_SECONDS
        with contextlib.suppress(OSError):  # it died just now, which `collect` reports
            self.pipe.send(job)

    def _spawn(self) -> None:
        # A fork has the engine imported already. It is safe only on Linux, and with no other thread.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, os.getpid(), self._temporary))
        self._process.start()
        theirs.close()

    def collect(self) -> dict[int, Outcome]:
        assert self.task and self._process
        index, job = self.task
        alive = self._process.is_alive()
        try:
            while self.pipe.poll():
                if outcome := self.pipe.recv():
                    self.task = None
                    return {index: outcome}
                self.deadline = time.monotonic() + job.patience
        except (EOFError, OSError):
            self._process.join(STOP_SECONDS)
            alive = False
        if alive and time.monotonic() < self.deadline:
            return {}
        cause = f"gave no result in {job.patience:.0f} seconds" if alive else _cause_of_death(self._process.exitcode)
        self.stop(0)
        self.task = None
        return {index: _failed(job, cause)}

    def ask_to_stop(self) -> None:
        if self._process and not self.task:
            with contextlib.suppress(OSError):
                self.pipe.send(None)

    def stop(self, grace: float) -> None:
        if self._process:
            self._process.join(grace)
            self._process.kill()
            self._process.join()
            self.pipe.close()
            self._process = None


def _failed(job: Job, cause: str) -> Outcome:
    return Outcome(job.path, CHECK_FAILED.report(Source("", job.path), f"The checker {cause} on this file"))


def _cause_of_death(status: int | None) -> str:
    if status is not None and status < 0:
        return f"was ended by a signal ({signal.strsignal(-status) or -status})"
    return f"ended with status {status}"


def _work(pipe: Connection, parent: int, temporary: str) -> None:
    """Keeps one checker for as long as the jobs have the same settings."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides
    os.dup2(2, 1)  # a library's stray output must not land in the report
    _die_with(parent)
    tempfile.tempdir = temporary
    memory.prepare_for_many_checks()
    settings: Settings | None = None
    line = ProgressLine()

    def progress(task: str, done: int, total: int) -> None:
        line(task, done, total)
        pipe.send(None)  # a download or an index in the making is no hang

    library = open_library(progress=progress)
    with contextlib.ExitStack() as held, contextlib.suppress(EOFError):
        while job := pipe.recv():
            try:
                if job.settings != settings:
                    held.close()
                    checker, settings = held.enter_context(make_checker(job.settings, library)), job.settings
                pipe.send(None)  # the job's own time starts now
                pipe.send(job.perform(checker))
            except Exception as error:
                if os.environ.get("PREFRAG_DEBUG"):
                    sys.excepthook(*sys.exc_info())
                settings = None
                pipe.send(_failed(job, f"failed ({type(error).__name__}: {error})"))


def _die_with(parent: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    elif watched := multiprocessing.parent_process():

        def watch() -> None:
            watched.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()
