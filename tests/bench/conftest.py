import json
import os

import pytest

from prefrag_engine.checker import Checker
from prefrag_lsp.cli import batches
from prefrag_lsp.cli.main import main
from tests.kb.helpers import library_of


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, with its jobs in turn, over a small knowledge base. Gives status, out and err."""

    def in_turn(jobs, processes):
        if jobs:
            with Checker(jobs[0].settings, library_of(tmp_path)) as checker:
                yield from (job.perform(checker) for job in jobs)

    def run(*words):
        status = main(list(map(str, words)))
        return status, *capsys.readouterr()

    for name in [name for name in os.environ if name.startswith(("PREFRAG_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PREFRAG_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PREFRAG_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PREFRAG_RETRIES", "0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batches, "perform_all", in_turn)
    return run


@pytest.fixture
def bench(cli):
    """Gives the status, the JSON and standard error."""

    def run(*words):
        status, out, err = cli("--bench", "--format", "json", *words)
        return status, json.loads(out) if out else None, err

    return run
