from z3 import *

# The two vacant floors are treated as two more tenants.
apex, borealis, cobalt, dynamo, ember, flint = Ints("apex borealis cobalt dynamo ember flint")
gap_low, gap_high = Ints("gap_low gap_high")
everything = [apex, borealis, cobalt, dynamo, ember, flint, gap_low, gap_high]

building = And(
    And([And(x >= 1, x <= 8) for x in everything]),
    Distinct(everything),
    gap_low < gap_high,
    gap_low != 1,                                        # a
    gap_high != 8,                                       # a
    cobalt - apex == 1,                                  # b
    Or(dynamo == ember + 3, ember == dynamo + 3),        # c
    And(cobalt < borealis, borealis < dynamo),           # d
    Or(gap_low == flint - 1, gap_high == flint - 1),     # e
)
supposition = flint < borealis

claims = {
    "A": Or(gap_low == 3, gap_high == 3),
    "B": dynamo == 8,
    "C": ember == flint + 1,
    "D": borealis == 6,
    "E": cobalt == 2,
}
for name, claim in claims.items():
    solver = Solver()
    solver.add(building, supposition, Not(claim))
    if solver.check() == sat:
        print("Answer: " + name)
