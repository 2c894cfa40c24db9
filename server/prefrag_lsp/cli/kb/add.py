"""Records a fix that you made. Both programs are run."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

from prefrag_engine.files import read_program
from prefrag_engine.findings import Category
from prefrag_engine.problem.find import find_problem
from prefrag_kb import store
from prefrag_kb.written_pairs import pair_of_fix
from prefrag_lsp.checkers import make_checker
from prefrag_lsp.cli.flags import settings_from
from prefrag_lsp.cli.status import CLEAN
from prefrag_lsp.cli.terminal import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("before", type=Path, metavar="BEFORE", help="the program with the fault")
    add("after", type=Path, metavar="AFTER", help="the corrected program")
    add("--problem", type=Path, metavar="FILE", help="the problem (default: the one found for either program)")
    add("--category", choices=[category.value for category in Category], help="default: judged from the change")
    add("--note", default="", metavar="TEXT", help="what was wrong, in your words")
    add("--python", metavar="PATH", help="the interpreter that runs programs (default: PREFRAG_PYTHON, or our own)")
    add("--time-limit", type=float, metavar="SECONDS", help="processor time for each program")


def run(arguments: argparse.Namespace) -> int:
    before, after = read_program(arguments.before).source, read_program(arguments.after).source
    sidecar = find_problem(after, arguments.problem) or find_problem(before)
    category = Category(arguments.category) if arguments.category else None
    with make_checker(replace(settings_from(arguments, arguments.after), retrieval=False)) as checker:
        pair = pair_of_fix(checker, before, after, sidecar, category, arguments.note)
    store.add([pair])
    print(harmless(f"Added {pair.id} ({', '.join(pair.categories)})"))
    return CLEAN
