"""Small datasets."""

import json
import re
from pathlib import Path

from tests.llm.cases import PROBLEM, RIGHT

UNCLOSED = RIGHT.replace("== 13)", "== 13")


def write(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def vans(count, **fields):
    """Problems that differ only in the van's number, which `van_in` reads back from a prompt."""
    return [
        {"id": f"van-{n}", "problem": PROBLEM.replace("A van", f"Van {n}"), "answer": "B", **fields}
        for n in range(count)
    ]


def van_in(prompt):
    return int(re.search(r"Van (\d+)", prompt)[1])


def asks(prompt):
    """Which of the pipeline's requests this is."""
    if prompt.startswith("Answer the last"):
        return "cot" if "step by step" in prompt else "standard"
    return {"Write": "translate", "Two": "judge"}.get(prompt.split()[0], "fix")
