"""The installed version."""

from __future__ import annotations

from importlib import metadata


def version() -> str:
    try:
        return metadata.version("prefrag-lsp")
    except metadata.PackageNotFoundError:
        return "0+source"  # run from a checkout that is not installed
