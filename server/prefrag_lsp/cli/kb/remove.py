"""Removes pairs of your own."""

from __future__ import annotations

import argparse

from prefrag_kb import store
from prefrag_lsp.cli.status import CLEAN, CommandError
from prefrag_lsp.cli.terminal import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a pair's id, or its part before the / for all of a seed")


def run(arguments: argparse.Namespace) -> int:
    removed = store.remove(arguments.ids)
    if not removed:
        raise CommandError(f"none of your own pairs has the id {' or '.join(arguments.ids)}")
    print(f"Removed {counted(removed, 'pair')}")
    return CLEAN
