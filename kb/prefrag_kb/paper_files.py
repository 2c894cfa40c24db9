"""Reads pairs in the form that the authors of PrefRAG publish them. Their programs are not run."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from prefrag_engine.findings import Category
from prefrag_engine.limits import InputError
from prefrag_engine.record_files import read_records
from prefrag_engine.retrieval.pairs import USER, Pair, Seed
from prefrag_engine.source import Source
from prefrag_kb.written_pairs import pair_between, short_digest

CATEGORIES = {
    "mi": Category.MISSING,
    "ic": Category.INCONSISTENT,
    "mp": Category.PREDICATE,
    "e2i": Category.DECLARATION,
    "i2e": Category.DECLARATION,
    "de": Category.DECLARATION,
}


def read_pairs(path: Path) -> tuple[list[Pair], list[str]]:
    """The file's pairs, and a complaint about each record that is none."""
    pairs, complaints = [], []
    for number, record in enumerate(read_records(path), 1):
        try:
            pairs.append(_pair(record))
        except InputError as error:
            complaints.append(f"{path.name}: record {number} {error}")
    return pairs, complaints


def _pair(record: dict[str, Any]) -> Pair:
    chosen, rejected = (_program(record, f"{side}_program") for side in ("chosen", "rejected"))
    if chosen == rejected:
        raise InputError("has the same program on both sides")
    explanation = _text(record.get("explanation"))
    categories = _categories(record.get("error_type") or [], is_augmented=bool(explanation))
    parts = ((key.capitalize(), _text(record.get(key))) for key in ("context", "question", "options"))
    problem = "\n".join(f"# {heading}:\n{text}" for heading, text in parts if text)
    scenario = f"imported-{short_digest(_text(record.get('context')))}"
    name = f"imported-{short_digest(problem, chosen)}"
    seed = Seed(name, USER, scenario, problem, chosen, _text(record.get("chosen_execution")))
    result = _text(record.get("rejected_execution"))
    pair = pair_between(f"{name}/{short_digest(rejected)}", seed, rejected, result, categories, explanation)
    # Two models' programs differ in much that is no mistake.
    return replace(pair, augmented=True, flaws=pair.flaws if categories else ()) if explanation else pair


def _program(record: dict[str, Any], key: str) -> str:
    program = record.get(key)
    if not isinstance(program, str) or not program.strip():
        raise InputError(f"has no `{key}`")
    return Source(program).python_text


def _categories(types: Any, is_augmented: bool) -> list[Category]:
    names = [str(name).lower() for name in (types if isinstance(types, list) else [types])]
    unknown = [name for name in names if name not in CATEGORIES]
    if not is_augmented and (unknown or not names):
        has = f"has the unknown `error_type` {unknown[0]!r}" if unknown else "has no `error_type` and no `explanation`"
        raise InputError(f"{has}; the types are {', '.join(CATEGORIES)}")
    return list(dict.fromkeys(CATEGORIES[name] for name in names if name in CATEGORIES))


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    return "" if value is None else str(value).strip()
