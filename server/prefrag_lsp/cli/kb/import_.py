"""Adds the pairs of files in the PrefRAG paper's format to your own."""

from __future__ import annotations

import argparse
from pathlib import Path

from prefrag_engine.retrieval.pairs import Pair
from prefrag_kb import store
from prefrag_kb.folders import store_path
from prefrag_kb.paper_files import read_pairs
from prefrag_lsp.cli.kb.build import report_complaints
from prefrag_lsp.cli.status import CLEAN, CommandError
from prefrag_lsp.cli.terminal import counted, harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a JSON list, or JSON lines")


def run(arguments: argparse.Namespace) -> int:
    pairs: dict[str, Pair] = {}
    complaints: list[str] = []
    for path in arguments.files:
        read, refused = read_pairs(path)
        pairs |= {pair.id: pair for pair in read}
        complaints += refused
    report_complaints(complaints)
    if not pairs:
        raise CommandError("no record is a pair, so nothing was imported")
    store.add(list(pairs.values()))
    left_out = f"; {len(complaints)} left out" if complaints else ""
    print(harmless(f"Imported {counted(len(pairs), 'pair')} into {store_path()}{left_out}"))
    return CLEAN
