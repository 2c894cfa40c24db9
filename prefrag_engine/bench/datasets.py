"""The built-in suite, and public datasets that are downloaded once from pinned commits."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from prefrag_engine.bench.items import (
    BenchError,
    Item,
    items_of,
    read_items,
    states_its_problem,
    with_programs,
)
from prefrag_engine.record_files import read_records
from prefrag_engine.retrieval.pairs import PUZZLES, STORIES
from prefrag_engine.retrieval.storage import write_atomically

BUILTIN = "builtin"
SUITE = Path(__file__).with_name("suite")
HOST = "https://raw.githubusercontent.com"
LOGIC_LM = "teacherpeterpan/Logic-LLM/d29f1e5e7203e8826cb9c41ba3003e43dc0b9d34/data"
DOWNLOAD_SECONDS = 60
LARGEST_DOWNLOAD = 32 * 1024 * 1024


@dataclass(frozen=True)
class Dataset:
    path: str  # under HOST
    sha256: str
    home: str | None = None  # the knowledge base for which it is in distribution

    def file(self, cache: Path) -> Path:
        """Its copy in the cache, downloaded if that is missing or damaged."""
        copy = cache / "datasets" / f"{self.sha256[:16]}-{self.path.rpartition('/')[2]}"
        with suppress(OSError):
            if hashlib.sha256(copy.read_bytes()).hexdigest() == self.sha256:
                return copy
        write_atomically(copy, self._download())
        return copy

    def _download(self) -> bytes:
        from http.client import HTTPException
        from urllib.request import urlopen

        url = f"{(os.environ.get('PREFRAG_DATASET_MIRROR') or HOST).rstrip('/')}/{self.path}"
        try:
            with urlopen(url, timeout=DOWNLOAD_SECONDS) as response:
                content: bytes = response.read(LARGEST_DOWNLOAD)
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise BenchError(f"{url} cannot be downloaded ({cause}); give a copy of it with --data") from error
        if (found := hashlib.sha256(content).hexdigest()) != self.sha256:
            raise BenchError(f"{url} has the SHA-256 {found}, not {self.sha256}; it was not kept")
        return content


DATASETS = {
    "ar-lsat": Dataset(
        f"{LOGIC_LM}/AR-LSAT/dev.json", "1a083863793a5e8de45495ee72d8923a4cca0cf90abd87926fe9e32daceee286", PUZZLES
    ),
    "folio": Dataset(
        f"{LOGIC_LM}/FOLIO/dev.json", "f1752092c95adaf535da03552f8e633fa031ebd90b27a9f780c5427ca1d14ccb", STORIES
    ),
    "logical-deduction": Dataset(
        f"{LOGIC_LM}/LogicalDeduction/dev.json", "554992a3189224d0b631c1ac674d301defa5fef5f1837b93258db35aeb67d898"
    ),
    "proverqa": Dataset(
        "AI4SS/Logic-Agent/9e60358dafbc6b29183420be169c693bf10d3460/data/ProverQA/dev.json",
        "79428ef614d43729ce82e4d065055fdc6a39abad0f20cb226c5288fc315468e4",
    ),
}
TRAINING_SETS = {
    "ar-lsat": Dataset(
        f"{LOGIC_LM}/AR-LSAT/train.json", "e411091ee9c0da25d2547436d08310014a09ed89acf6e24de9fd88abde123522", PUZZLES
    ),
    "folio": Dataset(
        "Yale-LILY/FOLIO/5d7bb84c7edab3fb358e057d2807f19cf5cf5e2d/data/v0.0/folio-train.jsonl",
        "008d34b750d31fa7f014e953228adf4db81ec34bbda9e7f67c96c60438d1e6b2",
        STORIES,
    ),
}


def load(name: str | None, data: Path | None, programs: Path | None, cache: Path) -> list[Item]:
    """Recorded programs that carry their problems and answers need no dataset beside them."""
    recorded = read_records(programs) if programs else []
    if data:
        items = read_items(data)
    elif programs and name != BUILTIN and all(map(states_its_problem, recorded)):
        items = items_of(recorded, programs)
    elif name in DATASETS:
        items = read_items(DATASETS[name].file(cache))
    else:
        items = [item for path in sorted(SUITE.glob("*.jsonl")) for item in read_items(path)]
    return with_programs(items, recorded, programs) if programs else items
