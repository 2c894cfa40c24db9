"""Keeps every test, and every process that one starts, out of the user's own folders."""

import getpass
import os
import tempfile
from pathlib import Path

import pytest


def pytest_configure():
    # It outlasts the run, so that the embedding model is downloaded once.
    os.environ.setdefault("PREFRAG_CACHE_DIR", str(Path(tempfile.gettempdir(), f"prefrag-tests-{getpass.getuser()}")))
    os.environ.pop("PREFRAG_EMBEDDER", None)


@pytest.fixture(autouse=True, scope="session")
def no_pairs_of_the_user(tmp_path_factory):
    os.environ["PREFRAG_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))
