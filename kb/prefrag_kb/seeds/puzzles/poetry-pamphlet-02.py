from z3 import *

poems = ["Dusk", "Ember", "Frost", "Harvest", "Lantern", "Solstice", "Thistle"]
# page 0 stands for "not printed"
page = {p: Int(p) for p in poems}
used = {p: page[p] > 0 for p in poems}

base = [And(page[p] >= 0, page[p] <= 5) for p in poems]
# one poem on each of pages 1 through 5
base += [Sum([If(page[p] == n, 1, 0) for p in poems]) == 1 for n in range(1, 6)]
# Ember is printed on either the first page or the last.
base.append(Or(page["Ember"] == 1, page["Ember"] == 5))
# If Dusk is printed, Lantern is printed on the very next page.
base.append(Implies(used["Dusk"], page["Lantern"] == page["Dusk"] + 1))
# Frost and Solstice are not both printed.
base.append(Not(And(used["Frost"], used["Solstice"])))
# Page 3 carries either Harvest or Thistle.
base.append(Or(page["Harvest"] == 3, page["Thistle"] == 3))
# Harvest is not printed unless Solstice is printed on some earlier page.
base.append(Implies(used["Harvest"], And(used["Solstice"], page["Solstice"] < page["Harvest"])))
# If Thistle and Lantern are both printed, Thistle comes before Lantern.
base.append(Implies(And(used["Thistle"], used["Lantern"]), page["Thistle"] < page["Lantern"]))

options = {
    "A": page["Solstice"] == 1,
    "B": page["Harvest"] == 3,
    "C": And(Not(used["Dusk"]), Not(used["Frost"])),
    "D": And(used["Thistle"], page["Thistle"] < page["Harvest"]),
    "E": And(used["Solstice"], page["Solstice"] < page["Thistle"]),
}
for letter, option in options.items():
    solver = Solver()
    solver.add(base)
    solver.add(page["Ember"] == 5)
    solver.add(Not(option))
    if solver.check() == unsat:
        print(f"({letter})")
