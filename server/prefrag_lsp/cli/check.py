"""Reports what is wrong in Z3Py programs. Programs are run, confined, unless --no-run is given."""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Iterator
from contextlib import closing

from prefrag_lsp.cli.flags import add_check_flags, jobs_from, process_count
from prefrag_lsp.cli.formats import render
from prefrag_lsp.cli.outcome import Outcome
from prefrag_lsp.cli.pool import perform_all
from prefrag_lsp.cli.status import CLEAN, FINDINGS_REMAIN
from prefrag_lsp.cli.terminal import Paint

TAKES_PATHS = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_check_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    with closing(perform_all(jobs_from(arguments), process_count(arguments))) as outcomes:
        return print_outcomes(outcomes, arguments)


def print_outcomes(outcomes: Iterable[Outcome], arguments: argparse.Namespace) -> int:
    """Prints them as they come, and gives the exit status."""
    status = CLEAN

    def noted() -> Iterator[Outcome]:
        nonlocal status
        for outcome in outcomes:
            status = FINDINGS_REMAIN if outcome.report.alarms else status
            yield outcome

    for text in render(arguments.format, noted(), Paint.for_stdout(arguments.color)):
        print(text, flush=True)
    return status
