from z3 import *

readers = ["Nadia", "Oscar", "Sunil"]
proofs = ["almanac", "biography", "catalogue", "directory", "guidebook", "history"]
checks = {r: {p: Bool(f"{r}_checks_{p}") for p in proofs} for r in readers}
workload = {r: Sum([If(checks[r][p], 1, 0) for p in proofs]) for r in readers}

s = Solver()
for p in proofs:
    s.add(Sum([If(checks[r][p], 1, 0) for r in readers]) == 1)
for r in readers:
    s.add(workload[r] >= 1)
    s.add(checks[r]["almanac"] == checks[r]["guidebook"])
    s.add(Implies(checks[r]["biography"], And(Not(checks[r]["catalogue"]), Not(checks[r]["history"]))))
s.add(workload["Oscar"] > workload["Sunil"])
s.add(Not(checks["Oscar"]["directory"]))
s.add(Implies(Not(checks["Sunil"]["catalogue"]), checks["Nadia"]["history"]))

# Keep asking for more until the solver refuses.
best = 0
while s.check(workload["Nadia"] > best) == sat:
    best = s.model().eval(workload["Nadia"], model_completion=True).as_long()

print("Answer:", "ABCDE"[[1, 2, 3, 4, 5].index(best)])
