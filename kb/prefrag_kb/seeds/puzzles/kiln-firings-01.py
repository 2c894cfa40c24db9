from z3 import *

pieces = ["bowl", "jug", "mug", "platter", "teapot", "urn", "vase"]
firing = {p: Int(p) for p in pieces}
solver = Solver()

for p in pieces:
    solver.add(firing[p] >= 1, firing[p] <= 3)

# kiln capacity
for f in [1, 2, 3]:
    load = Sum([If(firing[p] == f, 1, 0) for p in pieces])
    solver.add(load >= 1, load <= 3)

# jug before teapot
solver.add(firing["jug"] < firing["teapot"])
# the urn has a single companion
solver.add(Sum([If(firing[p] == firing["urn"], 1, 0) for p in pieces if p != "urn"]) == 1)
# bowl with mug, away from vase
solver.add(firing["bowl"] == firing["mug"])
solver.add(firing["bowl"] != firing["vase"])
# platter right after vase
solver.add(firing["platter"] == firing["vase"] + 1)
# teapot third -> bowl first
solver.add(Implies(firing["teapot"] == 3, firing["bowl"] == 1))

choices = [
    ("A", "The bowl is in the first firing.", firing["bowl"] == 1),
    ("B", "The teapot is in the second firing.", firing["teapot"] == 2),
    ("C", "The platter is in the third firing.", firing["platter"] == 3),
    ("D", "The jug is fired with the mug.", firing["jug"] == firing["mug"]),
    ("E", "The urn is in a later firing than the jug.", firing["urn"] > firing["jug"]),
]
for letter, text, formula in choices:
    if solver.check(Not(formula)) == unsat:
        print(f"{letter}) {text}")
