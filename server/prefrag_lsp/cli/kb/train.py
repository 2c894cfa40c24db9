"""Trains the pattern model on the shipped pairs, and measures it with scenarios held out."""

from __future__ import annotations

import argparse
from pathlib import Path

from prefrag_engine.checker import Checker
from prefrag_engine.settings import Settings
from prefrag_kb.library import shipped_pairs
from prefrag_lsp.cli.flags import positive
from prefrag_lsp.cli.progress import ProgressLine
from prefrag_lsp.cli.status import CLEAN, CommandError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="where to write the weights")
    parser.add_argument("--pairs", type=positive, metavar="N", help="use only this many pairs (default: all)")


def run(arguments: argparse.Namespace) -> int:
    from prefrag_kb.training.examples import learnable
    from prefrag_kb.training.training import train  # loads NumPy

    output: Path = arguments.output
    if output.is_dir() or not output.parent.is_dir():
        raise CommandError(f"cannot write {output}: it must be a file in a folder that exists")
    pairs = learnable(shipped_pairs())[: arguments.pairs]
    with Checker(Settings(retrieval=False)) as checker:
        model, found = train(pairs, checker.context, ProgressLine())
    try:
        output.write_text(model.as_json(), encoding="utf-8")
    except OSError as error:
        raise CommandError(f"cannot write {output}: {error.strerror}") from error
    print(f"Wrote {output} from {len(pairs)} pairs. With scenarios held out, and without the sentence readers:\n")
    for name, part, whole in (
        ("seeds warned on", found.seeds_warned, found.seeds),
        ("located, of those with no symptom", found.silent_located, found.silent),
        ("ranked first, of the ill-posed", found.ill_posed_located, found.ill_posed),
    ):
        print(f"{name:36}{part:6} of {whole:<6}{part / max(1, whole):6.1%}")
    return CLEAN
