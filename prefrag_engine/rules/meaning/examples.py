"""Two small correct programs, which each rule's example breaks in its own way."""

from prefrag_engine.rules.base import Example

PUZZLE = """\
Four speakers, Ines, Omar, Petra and Quinn, each give one talk, in slots 1 to 4, one talk per slot.
Omar speaks at some time after Ines. Petra speaks no earlier than slot 3.
Quinn speaks before Ines and before Petra. Omar does not speak in slot 4.

Which one of the following must be true?
A) Quinn speaks in slot 2.
B) Petra speaks in slot 4.
"""

PUZZLE_PROGRAM = """\
from z3 import And, Distinct, Ints, Not, Solver, unsat

slots = ines, omar, petra, quinn = Ints("ines omar petra quinn")
solver = Solver()
solver.add([And(1 <= slot, slot <= 4) for slot in slots])
solver.add(Distinct(slots))
solver.add(omar > ines)
solver.add(petra >= 3)
solver.add(And(quinn < ines, quinn < petra))
solver.add(omar != 4)
for letter, claim in {"A": quinn == 2, "B": petra == 4}.items():
    if solver.check(Not(claim)) == unsat:
        print(letter)
"""

STORY = """\
Every potter is patient. Nobody who is patient is hasty. Mira is a potter and a singer. Mira teaches Jon.
Anyone who teaches Jon is kind.

Is the following statement true, false, or uncertain? Mira is kind and not hasty.
A) True
B) False
C) Uncertain
"""

STORY_PROGRAM = """\
from z3 import *

Person = DeclareSort("Person")
mira, jon, x = Consts("mira jon x", Person)
Potter, Patient, Hasty, Singer, Kind = (
    Function(name, Person, BoolSort()) for name in ("Potter", "Patient", "Hasty", "Singer", "Kind")
)
Teaches = Function("Teaches", Person, Person, BoolSort())
solver = Solver()
solver.add(ForAll([x], Implies(Potter(x), Patient(x))))
solver.add(ForAll([x], Implies(Patient(x), Not(Hasty(x)))))
solver.add(And(Potter(mira), Singer(mira)))
solver.add(Teaches(mira, jon))
solver.add(ForAll([x], Implies(Teaches(x, jon), Kind(x))))
claim = And(Kind(mira), Not(Hasty(mira)))
print("A" if solver.check(Not(claim)) == unsat else "B" if solver.check(claim) == unsat else "C")
"""


def puzzle_with(fault: str, instead_of: str) -> Example:
    return Example(PUZZLE_PROGRAM.replace(instead_of, fault, 1), PUZZLE_PROGRAM, PUZZLE)


def story_with(fault: str, instead_of: str) -> Example:
    return Example(STORY_PROGRAM.replace(instead_of, fault, 1), STORY_PROGRAM, STORY)
