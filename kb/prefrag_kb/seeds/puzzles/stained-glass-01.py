from z3 import *

pieces = ["door", "fanlight", "skylight"]
colours = ["amber", "blue", "green", "red", "violet"]
has = {p: {c: Bool(f"{p}_has_{c}") for c in colours} for p in pieces}


def count(flags):
    return Sum([If(flag, 1, 0) for flag in flags])


size = {p: count(has[p].values()) for p in pieces}
uses = {c: count(has[p][c] for p in pieces) for c in colours}

s = Solver()
for p in pieces:
    s.add(size[p] >= 2, size[p] <= 4)
    s.add(Implies(has[p]["red"], has[p]["amber"]))
    s.add(Not(And(has[p]["green"], has[p]["violet"])))
for c in colours:
    s.add(uses[c] >= 1)
s.add(count(And(has["door"][c], has["fanlight"][c]) for c in colours) == 1)
s.add(uses["blue"] == 2)
s.add(has["skylight"]["red"])
s.add(size["skylight"] < size["door"])

options = {
    "A": has["door"]["red"],
    "B": has["fanlight"]["blue"],
    "C": size["skylight"] == 2,
    "D": size["fanlight"] == 2,
    "E": uses["amber"] == 2,
}
correct = [k for k, v in options.items() if s.check(Not(v)) == unsat]
print("Answer:", ", ".join(correct))
