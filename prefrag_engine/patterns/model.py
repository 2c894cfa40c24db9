"""What was learnt from the pairs: a weight for each cue, and trees that give a suspect its odds."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from prefrag_engine.limits import InputError
from prefrag_engine.patterns.suspects import Suspect

VERSION = 1
WEIGHTS = Path(__file__).with_name("weights.json")

# A leaf's value, or [fact, threshold, the tree for values up to it, the tree for greater ones].
Tree = Any


@dataclass(frozen=True)
class Model:
    cues: Mapping[str, float]
    slips: Sequence[Tree] = ()
    omissions: Sequence[Tree] = ()
    threshold: float = 0.0  # the least score that warns on a program which shows no symptom

    def preference(self, cues: list[str]) -> float:
        weight = self.cues.get
        return sum([weight(cue, 0.0) for cue in cues])

    def score(self, suspect: Suspect) -> float:
        """The logarithm of the odds that the suspect is a pair's flaw."""
        total, facts = 0.0, suspect.facts
        for tree in self.slips if suspect.variant else self.omissions:
            while isinstance(tree, list):
                tree = tree[2] if facts[tree[0]] <= tree[1] else tree[3]
            total += tree
        return total

    def as_json(self) -> str:
        return json.dumps({"version": VERSION, **vars(self)}, separators=(",", ":"), sort_keys=True) + "\n"


@cache
def load_model(path: Path = WEIGHTS) -> Model:
    stored = json.loads(path.read_text(encoding="utf-8"))
    if (version := stored.pop("version", None)) != VERSION:
        raise InputError(f"{path.name} has version {version}, and this prefrag-lsp reads version {VERSION}")
    return Model(**stored)
