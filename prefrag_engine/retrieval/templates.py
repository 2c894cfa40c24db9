"""A pair as text for a model's prompt. As in the paper, either program may come first."""

from __future__ import annotations

import re
import zlib

from prefrag_engine.findings import Category
from prefrag_engine.retrieval.pairs import Flaw, Pair

REASONS = {
    Category.MISSING: "leaves out something that the problem requires",
    Category.DECLARATION: "declares a sort, variable or function wrongly",
    Category.PREDICATE: "uses a predicate in a way that does not match its declaration",
    Category.INCONSISTENT: "has a constraint that says something other than the problem does",
    Category.QUERY: "puts the wrong question to the solver",
    Category.PYTHON: "has Python code that does not do what was meant",
}


def render(pair: Pair, rejected_first: bool | None = None) -> str:
    """Left to itself, the order follows from the pair's id: mixed over many pairs, and the same in every run."""
    if rejected_first is None:
        rejected_first = bool(zlib.crc32(pair.id.encode()) % 2)
    sides = [(pair.seed.program, pair.seed.result), (pair.rejected.text, pair.result)]
    good, bad = (2, 1) if rejected_first else (1, 2)
    parts = ["Here are a problem and two Z3Py programs written for it.", pair.seed.problem.strip()]
    for number, (program, result) in enumerate(reversed(sides) if rejected_first else sides, 1):
        parts.append(f"## Program {number}\n{fenced(program, 'python')}\nRunning it gives:\n{fenced(result)}")
    parts.append("\n".join([f"Program {good} is the better one.", *_reasons(pair, bad)]))
    return "\n\n".join(part for part in parts if part)


def _reasons(pair: Pair, bad: int) -> list[str]:
    lines = []
    for category in pair.categories:
        details = dict.fromkeys(_detail(flaw) for flaw in pair.flaws if flaw.category is category)
        lines.append(" ".join([f"- Program {bad} {REASONS[category]}.", *details]).rstrip())
    return [*lines, pair.explanation] if pair.explanation else lines


def _detail(flaw: Flaw) -> str:
    return f'{flaw.explanation} The problem says: "{flaw.sentence}"' if flaw.sentence else flaw.explanation


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip() or '(nothing)'}\n{fence}"
