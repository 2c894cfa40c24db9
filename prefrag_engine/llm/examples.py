"""The fixed examples that prompts show. Model-written; the tests run each program."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Worked:
    problem: str
    program: str
    answer: str  # the option, or the output where there are no options
    reasoning: str = ""


PUZZLE = Worked(
    problem="""\
# Context:
A potter fires four pieces, a bowl, a jug, a mug and a vase, one at a time in firings 1 to 4. The jug is fired at \
some time before the mug. The vase is fired immediately after the bowl. The jug is not fired first.
# Question:
Which one of these must be true?
# Options:
A) The bowl is fired second.
B) The jug is fired third.
C) The mug is fired third.
D) The vase is fired last.""",
    program="""\
from z3 import *

# Declarations
firing = {piece: Int(piece) for piece in ["bowl", "jug", "mug", "vase"]}

# Constraints
rules = []
# One at a time in firings 1 to 4.
rules += [And(1 <= number, number <= 4) for number in firing.values()]
rules.append(Distinct(list(firing.values())))
# The jug is fired at some time before the mug.
rules.append(firing["jug"] < firing["mug"])
# The vase is fired immediately after the bowl.
rules.append(firing["vase"] == firing["bowl"] + 1)
# The jug is not fired first.
rules.append(firing["jug"] != 1)


# Query
def must_be_true(claim):
    solver = Solver()
    solver.add(rules)
    solver.add(Not(claim))
    return solver.check() == unsat


options = {
    "A": firing["bowl"] == 2,
    "B": firing["jug"] == 3,
    "C": firing["mug"] == 3,
    "D": firing["vase"] == 4,
}
for letter, claim in options.items():
    if must_be_true(claim):
        print(f"({letter})")
""",
    answer="B",
    reasoning="The jug is not first, and the mug follows it, so neither is first. The vase follows the bowl, so it is "
    "not first either. That leaves the bowl first and the vase second, then the jug third and the mug fourth.",
)

STORY = Worked(
    problem="""\
# Context:
Every kite made of silk is light. No light kite flies in a gale. Each kite is made of silk or of nylon, but not of \
both. The kite called Swift flies in a gale.
# Question:
Is this statement true, false or uncertain? Swift is made of nylon.
# Options:
A) True
B) False
C) Uncertain""",
    program="""\
from z3 import *

# Declarations
Kite = DeclareSort("Kite")
swift, k = Consts("swift k", Kite)
silk = Function("silk", Kite, BoolSort())
nylon = Function("nylon", Kite, BoolSort())
light = Function("light", Kite, BoolSort())
flies_in_gale = Function("flies_in_gale", Kite, BoolSort())

# Constraints
rules = [
    # Every kite made of silk is light.
    ForAll([k], Implies(silk(k), light(k))),
    # No light kite flies in a gale.
    ForAll([k], Implies(light(k), Not(flies_in_gale(k)))),
    # Each kite is made of silk or of nylon, but not of both.
    ForAll([k], Xor(silk(k), nylon(k))),
    # The kite called Swift flies in a gale.
    flies_in_gale(swift),
]


# Query
def follows(claim):
    solver = Solver()
    solver.add(rules)
    solver.add(Not(claim))
    return solver.check() == unsat


statement = nylon(swift)
if follows(statement):
    print("(A)")
elif follows(Not(statement)):
    print("(B)")
else:
    print("(C)")
""",
    answer="A",
    reasoning="Swift flies in a gale, so it is not light. Silk kites are light, so Swift is not made of silk. A kite "
    "that is not made of silk is made of nylon.",
)

OPEN_QUESTION = Worked(
    problem="""\
# Context:
A stall sells small candles for 3 euros and large candles for 7 euros. It sold 12 candles and took 56 euros.
# Question:
How many candles of each size did it sell?""",
    program="""\
from z3 import *

# Declarations
small, large = Ints("small large")

# Constraints
solver = Solver()
solver.add(small >= 0, large >= 0)
# It sold 12 candles and took 56 euros.
solver.add(small + large == 12)
solver.add(3 * small + 7 * large == 56)

# Query
if solver.check() == sat:
    model = solver.model()
    print(f"small: {model[small]}, large: {model[large]}")
else:
    print("no solution")
""",
    answer="small: 7, large: 5",
)

WITH_OPTIONS = (PUZZLE, STORY)
