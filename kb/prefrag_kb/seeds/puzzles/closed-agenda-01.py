from itertools import combinations
from z3 import *

items = ["budget", "drainage", "licensing", "markets", "tourism"]
pos = {i: Int(f"pos_{i}") for i in items}
closed = {i: Bool(f"closed_{i}") for i in items}

s = Solver()
s.add([And(pos[i] >= 1, pos[i] <= 5) for i in items])
s.add(Distinct(*pos.values()))

# Exactly two items are heard in closed session, and they are not heard consecutively.
s.add(Sum([If(closed[i], 1, 0) for i in items]) == 2)
for i, j in combinations(items, 2):
    s.add(Implies(And(closed[i], closed[j]), Abs(pos[i] - pos[j]) != 1))
# The first item is heard in open session.
for i in items:
    s.add(Implies(pos[i] == 1, Not(closed[i])))
# Licensing is heard in closed session, at some time before markets.
s.add(closed["licensing"], pos["licensing"] < pos["markets"])
# Exactly one item is heard between the budget and tourism.
s.add(Abs(pos["budget"] - pos["tourism"]) == 2)
# Drainage is heard in open session, at some time after the budget.
s.add(Not(closed["drainage"]), pos["drainage"] > pos["budget"])

options = {
    "A": pos["budget"] == 1,
    "B": pos["drainage"] < pos["markets"],
    "C": Or([And(pos[i] == 5, Not(closed[i])) for i in items]),
    "D": pos["tourism"] == 3,
    "E": closed["markets"],
}
for key, option in options.items():
    s.push()
    s.add(Not(option))
    if s.check() == unsat:
        print(f"Option {key} must be true")
    s.pop()
