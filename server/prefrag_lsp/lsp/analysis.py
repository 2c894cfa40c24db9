"""An analysis process: performs the server's jobs one at a time, and ends when the server does."""

from __future__ import annotations

import ctypes
import logging
import os
import pickle
import signal
import sys
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import BinaryIO

from prefrag_engine.checker import Checker
from prefrag_engine.logic.prover import CancelledError
from prefrag_engine.retrieval.library import Library
from prefrag_engine.settings import Settings
from prefrag_kb.library import open_library
from prefrag_lsp import memory
from prefrag_lsp.checkers import make_checker
from prefrag_lsp.lsp.jobs import Job, Workbench
from prefrag_lsp.lsp.wire import HEADER, Kind, claim_standard_streams, framed

PR_SET_PDEATHSIG = 1
IDLE_SECONDS = 0.5
MOST_CHECKERS = 2  # each holds a warm interpreter
logger = logging.getLogger("prefrag_lsp.analysis")


class Checkers:
    """The checkers of the settings that were last used."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._kept: dict[Settings, Checker] = {}

    def get(self, settings: Settings) -> Checker:
        is_kept = settings in self._kept
        self._kept[settings] = self._kept.pop(settings) if is_kept else make_checker(settings, self._library)
        if len(self._kept) > MOST_CHECKERS:
            self._kept.pop(next(iter(self._kept))).close()
        return self._kept[settings]


def main() -> None:
    incoming, outgoing = claim_standard_streams()
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides
    if sys.platform == "linux":  # the listener cannot act while a library holds the interpreter's lock
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)

    sending = Lock()

    def send(kind: Kind, content: object = None) -> None:
        message = framed(kind, content)
        with sending:
            outgoing.write(message)
            outgoing.flush()

    jobs: SimpleQueue[tuple[Job[object], Event]] = SimpleQueue()
    Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    checkers = Checkers(open_library(wait=False, on_ready=lambda: send(Kind.LIBRARY_READY)))
    memory.prepare_for_many_checks()
    send(Kind.READY)
    while True:
        job, cancelled = _next_job(jobs)
        try:
            send(Kind.DONE, job.perform(Workbench(checkers.get, cancelled.is_set, lambda news: send(Kind.NEWS, news))))
        except CancelledError:
            send(Kind.CANCELLED)
        except Exception as error:
            logger.exception("%s failed", type(job).__name__)
            send(Kind.FAILED, f"{type(error).__name__}: {error}")


def _next_job(jobs: SimpleQueue[tuple[Job[object], Event]]) -> tuple[Job[object], Event]:
    try:
        return jobs.get(timeout=IDLE_SECONDS)
    except Empty:
        memory.give_back()
        return jobs.get()


def _listen(incoming: BinaryIO, jobs: SimpleQueue[tuple[Job[object], Event]]) -> None:
    cancelled = Event()
    try:
        while len(header := incoming.read(HEADER.size)) == HEADER.size:
            kind, job = pickle.loads(incoming.read(HEADER.unpack(header)[0]))
            if kind is Kind.CANCEL:
                cancelled.set()
            else:
                cancelled = Event()
                jobs.put((job, cancelled))
    except Exception:
        logger.exception("a job cannot be read")
    os._exit(0)  # the worker sees its pipe close, and ends whatever it runs


if __name__ == "__main__":
    main()
