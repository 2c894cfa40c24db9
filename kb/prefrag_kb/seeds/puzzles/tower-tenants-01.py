from z3 import *

firms = ["Apex", "Borealis", "Cobalt", "Dynamo", "Ember", "Flint"]
floor = {f: Int(f) for f in firms}


def vacant(level):
    return And([floor[f] != level for f in firms])


s = Solver()
for f in firms:
    s.add(1 <= floor[f], floor[f] <= 8)
s.add(Distinct([floor[f] for f in firms]))

# Neither the top floor nor the bottom floor is vacant.
s.add(Not(vacant(8)), Not(vacant(1)))
# Cobalt is on the floor directly above Apex.
s.add(floor["Cobalt"] == floor["Apex"] + 1)
# There are exactly two floors between Dynamo's floor and Ember's.
s.add(Abs(floor["Dynamo"] - floor["Ember"]) == 3)
# Borealis is higher up than Cobalt but lower down than Dynamo.
s.add(floor["Borealis"] > floor["Cobalt"], floor["Borealis"] < floor["Dynamo"])
# The floor directly below Flint's is vacant.
s.add(floor["Flint"] > 1, vacant(floor["Flint"] - 1))

for letter, level in zip("ABCDE", (2, 3, 4, 5, 7)):
    s.push()
    s.add(vacant(level))
    if s.check() == unsat:
        print(f"({letter})")
    s.pop()
