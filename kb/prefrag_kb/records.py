"""Reads a file of records: a JSON list, or one JSON object a line."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from prefrag_engine.files import read_text
from prefrag_engine.limits import InputError

MOST_BYTES = 1024 * 1024 * 1024


def read_records(path: Path) -> list[dict[str, Any]]:
    text = read_text(path, MOST_BYTES).source.text
    try:
        whole = json.loads(text)
        records = whole if isinstance(whole, list) else [whole]
    except (ValueError, RecursionError):
        records = [_line(path, number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not records:
        raise InputError(f"{path.name} holds no records")
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"{path.name}: record {number} is not a JSON object")
    return records


def _line(path: Path, number: int, line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is neither JSON nor JSON lines: see line {number}") from error
