"""Problems with known answers, read from a benchmark's file or the user's own."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from prefrag_engine.limits import InputError
from prefrag_engine.record_files import read_records

FORMAT_VERSION = 1
VERDICTS = {"true": "A", "false": "B", "unknown": "C", "uncertain": "C"}
LETTERED = re.compile(r"\(?[A-H][).:]\s")

Row = Mapping[str, Any]


class BenchError(InputError):
    """The benchmark cannot go on. The message says why."""


@dataclass(frozen=True)
class Label:
    """What is known of the program that comes with an item."""

    faulty: bool
    category: str | None = None
    lines: tuple[int, ...] = ()
    sentence: str | None = None


@dataclass(frozen=True)
class Item:
    """Only `problem` and `program` may reach a checker or a model."""

    id: str
    problem: str | None
    answer: str | None = None  # an option's letter
    expected_stdout: str | None = None  # where there are no options
    program: str | None = None
    label: Label | None = None
    family: str | None = None


def read_items(path: Path) -> list[Item]:
    return items_of(read_records(path), path)


def items_of(rows: Sequence[Row], path: Path) -> list[Item]:
    items = []
    for number, row in enumerate(rows, 1):
        try:
            items.append(_item(row, number))
        except ValueError as error:
            raise BenchError(f"{path}, record {number}: {error}") from error
    _refuse_repeats([item.id for item in items], path)
    return items


def with_programs(items: Sequence[Item], rows: Sequence[Row], path: Path) -> list[Item]:
    """The items that have a recorded program, each with it."""
    for number, row in enumerate(rows, 1):
        if row.get("id") is None or not isinstance(row.get("program"), str):
            raise BenchError(f"{path}, record {number}: it needs an `id` and a `program`")
    _refuse_repeats([str(row["id"]) for row in rows], path)
    programs = {str(row["id"]): row["program"] for row in rows}
    found = [
        item if item.program == programs[item.id] else replace(item, program=programs[item.id], label=None)
        for item in items
        if item.id in programs
    ]
    if not found:
        raise BenchError(f"no id in {path} is in the dataset, whose ids are like `{items[0].id}`")
    return found


def states_its_problem(row: Row) -> bool:
    return bool(row.get("problem")) and bool(row.get("answer") or row.get("expected_stdout"))


def digest(items: Sequence[Item]) -> str:
    return hashlib.sha256(json.dumps([astuple(item) for item in items]).encode()).hexdigest()[:16]


def _refuse_repeats(ids: Sequence[str], path: Path) -> None:
    if repeated := [name for name, count in Counter(ids).items() if count > 1]:
        raise BenchError(f"{path} has the id `{repeated[0]}` more than once")


def _item(row: Row, number: int) -> Item:
    if (_field(row, "version", int) or 1) > FORMAT_VERSION:
        raise ValueError(f"it has format version {row['version']}; upgrade prefrag-lsp to read it")
    problem, options = _problem(row)
    program, expected = _field(row, "program", str), _field(row, "expected_stdout", str)
    if not problem and program is None:
        raise ValueError("it needs a `problem`, a `context` or a `program`")
    answer = _letter(row.get("answer", row.get("label")), options)
    if answer is None and expected is None:
        raise ValueError("it needs an `answer` (an option's letter) or an `expected_stdout`")
    name = str(row.get("id", row.get("example_id", number)))
    return Item(name, problem, answer, expected, program, _label(row), _field(row, "family", str))


def _problem(row: Row) -> tuple[str | None, list[str]]:
    """In the paper's layout. No other field is taken: any may give the answer away."""
    context = _field(row, "context", str) or " ".join(map(str, _field(row, "premises", list) or ()))
    if not context:
        return _field(row, "problem", str), []
    question, given = _field(row, "question", str), _field(row, "options", list) or []
    if conclusion := _field(row, "conclusion", str):
        question = f"Is this statement true, false or uncertain? {conclusion}"
        given = ["True", "False", "Uncertain"]
    options = [
        text if LETTERED.match(text) else f"{letter}) {text}"
        for letter, text in zip(ascii_uppercase, map(str, given), strict=False)
    ]
    parts = {"Context": context, "Question": question, "Options": "\n".join(options)}
    return "".join(f"# {title}:\n{text}\n" for title, text in parts.items() if text), options


def _letter(answer: object, options: Sequence[str]) -> str | None:
    if answer is None:
        return None
    text = str(answer).strip()
    by_text = {LETTERED.sub("", option, 1).lower(): ascii_uppercase[n] for n, option in enumerate(options)}
    if re.fullmatch(r"\(?[A-H]\)?", text) and (not options or text.strip("()") in ascii_uppercase[: len(options)]):
        return text.strip("()")
    if letter := by_text.get(text.lower()) or ("uncertain" in by_text and VERDICTS.get(text.lower())):
        return letter
    raise ValueError(f"its answer {text[:40]!r} is no option; with no options, give `expected_stdout` instead")


def _label(row: Row) -> Label | None:
    faulty, lines = _field(row, "faulty", bool), _field(row, "lines", list) or ()
    if not all(isinstance(line, int) for line in lines):
        raise ValueError("`lines` must be a list of numbers")
    if faulty is None:
        return None
    return Label(faulty, _field(row, "category", str), tuple(lines), _field(row, "sentence", str))


def _field(row: Row, name: str, kind: type) -> Any:
    value = row.get(name)
    if value is not None and not isinstance(value, kind):
        wanted = {str: "text", list: "a list", int: "a number", bool: "true or false"}[kind]
        raise ValueError(f"`{name}` must be {wanted}")
    return value
