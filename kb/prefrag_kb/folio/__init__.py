"""Turns FOLIO's records into seeds. The builder then keeps those whose program gives their label."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from prefrag_engine.limits import InputError
from prefrag_engine.problem.parse import parse_problem
from prefrag_engine.record_files import read_records
from prefrag_engine.retrieval.pairs import USER
from prefrag_engine.source import Source
from prefrag_kb.folio.conclusions import ConclusionReader
from prefrag_kb.folio.formulas import Atom, Compound, Formula, FormulaError, code, parse, walk
from prefrag_kb.seed_files import SeedFile
from prefrag_kb.written_pairs import short_digest

LETTERS = {"true": "A", "false": "B", "unknown": "C", "uncertain": "C"}
FIELDS = ("premises", "premises-FOL", "conclusion", "label")
QUERY = """

def follows(claim):
    solver = Solver()
    solver.add(premises)
    solver.add(Not(claim))
    return solver.check() == unsat


proved, refuted = follows(conclusion), follows(Not(conclusion))
print("(A)" if proved and not refuted else "(B)" if refuted and not proved else "(C)" if not proved else "none")
"""


def read_seeds(path: Path) -> tuple[list[SeedFile], list[str]]:
    """The records that can be written as programs, and why each of the others cannot."""
    seeds, complaints = [], []
    for number, record in enumerate(read_records(path), 1):
        if lacking := [field for field in FIELDS if field not in record]:
            raise InputError(f"{path.name} is not FOLIO with its formulas: record {number} has no `{lacking[0]}`")
        try:
            seeds.append(_seed(record))
        except FormulaError as error:
            complaints.append(f"record {number}: {error}")
    return seeds, complaints


def _seed(record: dict[str, Any]) -> SeedFile:
    sentences, texts = _lines(record["premises"]), _lines(record["premises-FOL"])
    letter, claim = LETTERS.get(str(record["label"]).lower()), " ".join(str(record["conclusion"]).split())
    if letter is None or len(sentences) != len(texts):
        raise FormulaError("its label is unknown" if letter is None else "its sentences and formulas do not pair up")
    premises = [parse(text) for text in texts]
    if record.get("conclusion-FOL"):
        conclusion = parse(str(record["conclusion-FOL"]))
    else:
        arities, things = _vocabulary(premises)
        bound = {part.variable for premise in premises for part in walk(premise) if isinstance(part, Compound)}
        conclusion = ConclusionReader(arities, [name for name in things if name not in bound], "x").read(claim)
    arities, things = _vocabulary([*premises, conclusion])
    lines = ["from z3 import *", "", 'Thing = DeclareSort("Thing")']
    lines += [f'{name} = Const("{name}", Thing)' for name in things]
    lines += [f'{name} = Function("{name}", {"Thing, " * arity}BoolSort())' for name, arity in arities.items()]
    lines += ["", "premises = []"]
    for sentence, premise in zip(sentences, premises, strict=True):
        lines += [f"# {sentence}", f"premises.append({code(premise)})"]
    lines += ["", f"# {claim}", f"conclusion = {code(conclusion)}"]
    context = " ".join(sentence if sentence[-1] in '.!?"' else f"{sentence}." for sentence in sentences)
    question = f"Is this statement true, false or uncertain? {claim}"
    problem = f"# Context:\n{context}\n# Question:\n{question}\n# Options:\nA) True\nB) False\nC) Uncertain\n"
    name, story = f"folio-{short_digest(context, claim)}", f"folio-{short_digest(context)}"
    return SeedFile(
        name, USER, story, Source("\n".join(lines) + "\n" + QUERY[1:]), parse_problem(Source(problem)), f"({letter})\n"
    )


def _lines(value: Any) -> list[str]:
    lines = value if isinstance(value, list) else str(value).splitlines()
    return [text for line in lines if (text := " ".join(str(line).split()))]


def _vocabulary(formulas: list[Formula]) -> tuple[dict[str, int], list[str]]:
    """Each predicate's number of arguments, and the constants and variables."""
    arities: dict[str, int] = {}
    things: list[str] = []
    for part in (part for formula in formulas for part in walk(formula)):
        if isinstance(part, Atom) and arities.setdefault(part.predicate, len(part.arguments)) != len(part.arguments):
            raise FormulaError(f"{part.predicate} is used with different numbers of arguments")
        things += part.arguments if isinstance(part, Atom) else filter(None, [part.variable])
    if both := sorted(set(arities) & set(things)):
        raise FormulaError(f"{both[0]} is both a thing and a predicate")
    return arities, list(dict.fromkeys(things))
