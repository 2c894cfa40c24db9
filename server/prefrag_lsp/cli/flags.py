"""The flags that `check` and `fix` share, and the jobs that they ask for."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from prefrag_engine.settings import Settings
from prefrag_lsp.cli.discovery import discover
from prefrag_lsp.cli.formats import FORMATS
from prefrag_lsp.cli.jobs import Job
from prefrag_lsp.cli.model_flags import add_model_flags, endpoint_from
from prefrag_lsp.cli.status import CommandError
from prefrag_lsp.configuration import READERS, SettingsError, settings_for

MOST_JOBS_BY_DEFAULT = 8


def add_check_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="programs or folders (default: the current folder)")
    add("--format", choices=FORMATS, default="text", help="how findings are printed (default: text)")
    add("--color", choices=("auto", "always", "never"), default="auto", help="colour in text (default: auto)")
    add("--problem", type=Path, metavar="FILE", help="the problem, in place of the one found for each program")
    add("--only-z3", action="store_true", help="pass over named files that neither import z3 nor have a problem")
    add("--jobs", "-j", type=positive, metavar="N", help="files checked at once (default: one a core, at most 8)")
    add("--llm", action="store_true", help="also ask the model, which is sent the program and its problem")
    add_model_flags(parser)
    add_settings_flags(parser)


def add_settings_flags(parser: argparse.ArgumentParser) -> None:
    """Each flag's `dest` is a setting's name, and its default is None."""
    add = parser.add_argument
    add("--select", action="append", metavar="CODES", help="only these rules or categories, separated by commas")
    add("--ignore", action="append", metavar="CODES", help="not these rules or categories")
    add("--no-run", dest="run", action="store_false", default=None, help="do not run programs: static checks only")
    add("--no-retrieval", dest="retrieval", action="store_false", default=None, help="do not use the knowledge base")
    add("--python", metavar="PATH", help="the interpreter that runs programs (default: PREFRAG_PYTHON, or our own)")
    add("--time-limit", type=float, metavar="SECONDS", help="processor time for each program")


def settings_from(arguments: argparse.Namespace, program: Path | None) -> Settings:
    try:
        return settings_for(program, flags={key: getattr(arguments, key, None) for key in READERS})
    except SettingsError as error:
        raise CommandError(str(error)) from error


def jobs_from(arguments: argparse.Namespace) -> list[Job]:
    """All settings are read first, so that a wrong one stops the command before any file is touched."""
    if not settings_from(arguments, None).run and arguments.llm:
        raise CommandError("--llm runs the model's programs to check them, so it cannot be used with --no-run")
    endpoint = endpoint_from(arguments) if arguments.llm else None
    if arguments.problem and not os.path.isfile(arguments.problem):
        raise CommandError(f"--problem {arguments.problem}: no such file")
    programs = discover(arguments.paths or [Path()], arguments.only_z3)
    one_in_each_folder = {program.parent: program for program in programs}
    settings = {folder: settings_from(arguments, program) for folder, program in one_in_each_folder.items()}
    return [Job(program, settings[program.parent], arguments.problem, endpoint=endpoint) for program in programs]


def process_count(arguments: argparse.Namespace) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(arguments.jobs or min(cores, MOST_JOBS_BY_DEFAULT))


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)
