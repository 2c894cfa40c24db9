"""Has two models write programs for training problems and a judge compare them, and keeps the pairs."""

from __future__ import annotations

import argparse
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from prefrag_engine.bench.datasets import TRAINING_SETS
from prefrag_engine.bench.items import Item, read_items
from prefrag_engine.checker import Checker
from prefrag_engine.llm.client import Model
from prefrag_engine.llm.endpoint import Endpoint, require_endpoint
from prefrag_engine.llm.errors import ModelError
from prefrag_engine.llm.spending import Ledger, ReplyCache
from prefrag_engine.retrieval.pairs import Pair
from prefrag_kb import store
from prefrag_kb.augmentation import Discard, Panel, augment, sample
from prefrag_kb.folders import cache_folder, store_path
from prefrag_kb.library import user_shelf
from prefrag_lsp.cli.batches import NO_REPORT, OBSTACLES, REQUESTS_AT_ONCE, Ended, cause_of, obstacle_in, perform_batch
from prefrag_lsp.cli.flags import positive, settings_from
from prefrag_lsp.cli.jobs import Job
from prefrag_lsp.cli.model_flags import add_model_flags, endpoint_from
from prefrag_lsp.cli.outcome import Outcome
from prefrag_lsp.cli.status import CLEAN, CommandError
from prefrag_lsp.cli.terminal import counted, harmless

PAPERS_SAMPLES = {"ar-lsat": 750, "folio": 882}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dataset", choices=TRAINING_SETS, help="use its training set")
    add("--data", type=Path, metavar="FILE", help="that set from disk, or your own problems with their answers")
    add("--limit", type=positive, metavar="N", help="problems to draw (default: as many as the paper, or all of yours)")
    add_model_flags(parser)
    add("--second-model", required=True, metavar="NAME", help="the other writer")
    add("--second-base-url", metavar="URL", help="its server, if another; the key is PREFRAG_SECOND_API_KEY")
    add("--judge-model", metavar="NAME", help="on the first server (default: the first model)")
    add("--token-cap", type=positive, metavar="N", help="start no request once N tokens are paid for")
    add("--jobs", "-j", type=positive, default=REQUESTS_AT_ONCE, metavar="N", help="problems at once (default: 4)")
    add("--python", metavar="PATH", help="the interpreter that runs programs (default: PREFRAG_PYTHON, or our own)")
    add("--time-limit", type=float, metavar="SECONDS", help="processor time for each program")


@dataclass(frozen=True)
class Judged(Ended):
    verdict: Pair | Discard | ModelError | None = None


@dataclass(frozen=True, kw_only=True)
class AugmentJob(Job):
    item: Item
    base: str | None
    panel: tuple[Endpoint, Endpoint, Endpoint]
    cache: ReplyCache
    ledger: Ledger

    def perform(self, checker: Checker) -> Outcome:
        assert checker.library
        panel = Panel(*(Model(endpoint, cache=self.cache, ledger=self.ledger) for endpoint in self.panel))
        try:
            checker.runner.describe()
            return Judged(self.path, NO_REPORT, verdict=augment(checker, checker.library, panel, self.item, self.base))
        except OBSTACLES as error:
            if isinstance(error, ModelError) and not error.is_lasting:
                return Judged(self.path, NO_REPORT, verdict=error)
            return Ended.by(self, error)


def run(arguments: argparse.Namespace) -> int:
    panel, settings, items = _panel(arguments), settings_from(arguments, None), _items(arguments)
    len(user_shelf())  # a store that cannot be read is refused before anything is paid for
    base = TRAINING_SETS[arguments.dataset].home if arguments.dataset else None
    cache = ReplyCache(cache_folder() / "replies")
    with tempfile.TemporaryDirectory(prefix="prefrag-augment-") as name:
        ledger = Ledger(Path(name, "tokens.txt"), arguments.token_cap)
        jobs = [
            AugmentJob(
                Path(), settings, endpoint=panel[0], item=item, base=base, panel=panel, cache=cache, ledger=ledger
            )
            for item in items
        ]
        outcomes, spent = perform_batch(jobs, arguments.jobs), ledger.spent
    verdicts = [outcome.verdict for outcome in outcomes if isinstance(outcome, Judged)]
    pairs = [verdict for verdict in verdicts if isinstance(verdict, Pair)]
    store.add(pairs)
    print(harmless(f"{counted(len(pairs), 'pair')} from {counted(len(items), 'problem')} in {store_path()}"))
    for discard, count in Counter(verdict for verdict in verdicts if isinstance(verdict, Discard)).most_common():
        print(f"Discarded {count}: {discard}")
    print(f"Paid for {spent:,} tokens")
    failures = [str(verdict) for verdict in verdicts if isinstance(verdict, ModelError)]
    failures += filter(None, map(cause_of, outcomes))
    again = "The same command goes on, and pays for no reply twice"
    if obstacle := obstacle_in(outcomes):
        raise CommandError(f"stopped early: {obstacle}. {again}")
    if failures:
        raise CommandError(f"{counted(len(failures), 'problem')} failed, the first because {failures[0]}. {again}")
    return CLEAN


def _items(arguments: argparse.Namespace) -> list[Item]:
    if not (arguments.data or arguments.dataset):
        raise CommandError("name the training problems with --dataset or --data")
    items = read_items(arguments.data or TRAINING_SETS[arguments.dataset].file(cache_folder()))
    if lacking := [item.id for item in items if not item.problem]:
        raise CommandError(f"`{lacking[0]}` has no problem")
    return sample(items, arguments.limit or PAPERS_SAMPLES.get(arguments.dataset, len(items)))


def _panel(arguments: argparse.Namespace) -> tuple[Endpoint, Endpoint, Endpoint]:
    first = endpoint_from(arguments)
    second = replace(first, model=arguments.second_model)
    if arguments.second_base_url and arguments.second_base_url.rstrip("/") != first.base_url:
        try:
            # The first server's key must not reach the second.
            second = require_endpoint(arguments.second_model, arguments.second_base_url, "PREFRAG_SECOND_API_KEY")
        except ModelError as error:
            raise CommandError(f"the second model: {error}") from error
    if second == first:
        raise CommandError("the two writers must be different models, or they write the same program")
    return first, second, replace(first, model=arguments.judge_model or first.model)
