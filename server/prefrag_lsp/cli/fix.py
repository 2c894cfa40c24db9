"""Applies safe fixes in place, checking again until nothing more applies, and reports what remains."""

from __future__ import annotations

import argparse
import difflib
import os
import re
import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace

from prefrag_engine import files
from prefrag_lsp.cli.check import print_outcomes
from prefrag_lsp.cli.flags import add_check_flags, jobs_from, process_count
from prefrag_lsp.cli.outcome import Outcome
from prefrag_lsp.cli.pool import perform_all
from prefrag_lsp.cli.status import CLEAN, FINDINGS_REMAIN, CommandError
from prefrag_lsp.cli.terminal import Paint, counted, harmless
from prefrag_lsp.failures import FAILURES, UNWRITABLE_FILE

TAKES_PATHS = True
DIFF_STYLES = {"+": ("green",), "-": ("red",), "@": ("cyan",)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--unsafe", action="store_true", help="also apply fixes that change what a program means")
    parser.add_argument("--diff", action="store_true", help="print the changes as a patch, and write nothing")
    add_check_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.diff and arguments.format != "text":
        raise CommandError(f"--diff prints a patch, so it cannot be used with --format {arguments.format}")
    by_target = {os.path.realpath(job.path): job for job in jobs_from(arguments)}  # a link and its file are one
    jobs = [replace(job, fix=True, unsafe=arguments.unsafe) for job in by_target.values()]
    with closing(perform_all(jobs, process_count(arguments))) as outcomes:
        if arguments.diff:
            return _print_patches(outcomes, Paint.for_stdout(arguments.color))
        return print_outcomes(map(_saved, outcomes), arguments)


def _saved(outcome: Outcome) -> Outcome:
    if outcome.original:
        try:
            files.write_back(outcome.original, outcome.report.source.text)
        except files.WriteError as error:
            return Outcome(outcome.path, UNWRITABLE_FILE.report(outcome.original.source, str(error)))
    return outcome


def _print_patches(outcomes: Iterable[Outcome], paint: Paint) -> int:
    """Standard output holds the patch alone; unless it is a terminal, exactly as `patch` needs it."""
    changed = remaining = 0
    for outcome in outcomes:
        remaining += len(outcome.report.alarms)
        for finding in outcome.report.alarms:
            if any(finding.code == failure.code for failure in FAILURES):
                print(harmless(f"{outcome.name}: {finding.message}"), file=sys.stderr)
        if not outcome.original:
            continue
        changed += 1
        if paint.enabled or sys.stdout.isatty():
            for line in _patch(outcome.name, outcome.original.source.text, outcome.report.source.text):
                print(paint(harmless(line.rstrip("\r\n"), lines=True), *DIFF_STYLES.get(line[0], ())))
        else:
            _write_exact_patch(outcome, outcome.original)
    would_remain = counted(remaining, "warning or error").replace("warning or errors", "warnings or errors")
    print(f"{counted(changed, 'file')} would change; {would_remain} would remain.", file=sys.stderr)
    return FINDINGS_REMAIN if changed or remaining else CLEAN


def _write_exact_patch(outcome: Outcome, original: files.TextFile) -> None:
    encoding = "utf-8" if original.encoding.startswith("utf") else original.encoding
    mark = "\ufeff" if original.mark and original.encoding == "utf-8" else ""
    lines = _patch(outcome.name, mark + original.source.text, mark + outcome.report.source.text)
    sys.stdout.buffer.write(os.fsencode("".join(lines[:2])) + "".join(lines[2:]).encode(encoding, "backslashreplace"))


def _patch(name: str, before: str, after: str) -> list[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    label = name + "\t" * (" " in name)  # the tab tells `patch` where a name with spaces ends
    lines = difflib.unified_diff(old, new, label, label)
    return [line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines]
