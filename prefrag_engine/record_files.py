"""Reads a file of records: a JSON array of objects, one object, or one object a line."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from prefrag_engine.files import read_text
from prefrag_engine.limits import InputError

MOST_BYTES = 1024 * 1024 * 1024


def read_records(path: Path) -> list[dict[str, Any]]:
    records = _values(read_text(path, MOST_BYTES).source.text, path)
    if not records:
        raise InputError(f"{path} holds no records")
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"{path}: record {number} is not a JSON object")
    return records


def _values(text: str, path: Path) -> list[Any]:
    if text.lstrip().startswith("["):
        return list(_parsed(text, path, 1))
    with suppress(ValueError, RecursionError):
        return [json.loads(text)]
    return [_parsed(line, path, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _parsed(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(f"{path} is neither JSON nor JSON lines: see line {line}") from error
