"""Where the knowledge base keeps things."""

from __future__ import annotations

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

SEEDS = Path(__file__).with_name("seeds")
PAIRS = Path(__file__).with_name("pairs")


def cache_folder() -> Path:
    """The model, vectors, indexes and the runs of `kb build`. Deleting it loses nothing."""
    return _from_environment("PREFRAG_CACHE_DIR") or user_cache_path("prefrag-lsp", appauthor=False)


def store_path() -> Path:
    """The user's own pairs."""
    return (_from_environment("PREFRAG_DATA_DIR") or user_data_path("prefrag-lsp", appauthor=False)) / "user.jsonl"


def _from_environment(name: str) -> Path | None:
    return Path(os.environ[name]).expanduser() if os.environ.get(name) else None
