"""Small knowledge bases, and an embedder that needs no model."""

import re
import zlib
from functools import cache

import numpy as np
import pytest

from prefrag_engine.findings import Category
from prefrag_engine.retrieval.embedder import RetrievalUnavailableError
from prefrag_engine.retrieval.library import Library
from prefrag_engine.retrieval.pairs import Flaw, Pair, Seed
from prefrag_engine.retrieval.shelf import Shelf, encode
from prefrag_engine.source import Edit, Span
from prefrag_kb.library import open_library

PROGRAM = """\
from z3 import *

ada, ben, cleo = Ints("ada ben cleo")
s = Solver()
for talk in (ada, ben, cleo):
    s.add(talk >= 1, talk <= 3)
s.add(Distinct(ada, ben, cleo))
# Ada speaks before Ben.
s.add(ada < ben)
# Cleo is first or second.
s.add(Or(cleo == 1, cleo == 2))
for letter, speaker in zip("ABC", (ada, ben, cleo)):
    if s.check(Not(speaker == 3)) == unsat:
        print(letter)
"""
PROBLEM = """\
Ada, Ben and Cleo give three talks, one after another. Ada speaks before Ben. Cleo is first or second.
Who must speak last?
A) Ada
B) Ben
C) Cleo
Answer: B
"""


class WordEmbedder:
    """Counts words. It shows that the plumbing works, and nothing about a real model."""

    def __init__(self, name="words"):
        self.name = name
        self.embedded = []

    def load(self):
        pass

    def embed(self, texts):
        self.embedded += texts
        vectors = np.zeros((len(texts), 64), dtype=np.float32)
        for row, text in enumerate(texts):
            for word in ["", *re.findall(r"\w+", text.lower())]:
                vectors[row, zlib.crc32(word.encode()) % 64] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def pair(name, sentence, right, wrong, kind, category=Category.INCONSISTENT, base="puzzles", **more):
    seed = Seed(name, base, name.split("-")[0], f"# Context:\n{sentence}\n# Question:\nWho?", f"s.add({right})\n", "A")
    place = Span(6, 6 + len(right))
    flaw = Flaw(kind, category, Span(6, 6 + len(wrong)), place, sentence, f"It should be {right}.")
    return Pair(f"{name}/1", seed, (Edit(place, wrong),), "B", (flaw,), **more)


PAIRS = [
    pair("race-01", "Otto finishes before Pia.", "otto < pia", "otto > pia", "reversed-order"),
    pair("race-02", "Quin finishes after Rui.", "quin > rui", "quin < rui", "reversed-order"),
    pair("cake-01", "The tart is not baked first.", "tart != 1", "tart == 1", "wrong-negation"),
    pair("cake-02", "The flan is baked second.", "flan == 2", "", "missing-constraint", Category.MISSING),
    pair("zoo-01", "Leo roars.", "roars(leo)", "Not(roars(leo))", "wrong-negation", base="stories"),
    pair("farm-01", "The cow is fed before the hen.", "cow < hen", "hen < cow", "unnamed", augmented=True),
]


def library_of(folder, pairs=PAIRS, embedder=None, **options):
    path = folder / "pairs.jsonl"
    if not path.exists():
        path.write_bytes(encode(pairs))
    return Library([Shelf(path, is_changeable=True)], embedder or WordEmbedder(), folder / "cache", **options)


@cache
def _real_library():
    library = open_library()
    try:
        library.embedder.load()
    except RetrievalUnavailableError as error:
        return str(error)
    return library


def real_library():
    if isinstance(_real_library(), str):
        pytest.skip(_real_library())
    return _real_library()
