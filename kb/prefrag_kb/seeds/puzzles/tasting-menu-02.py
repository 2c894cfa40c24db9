from z3 import *

OFF = 0  # course number of a dish that is left out
names = "artichoke beetroot crab duck eel fennel gnocchi".split()
c = {d: Int(d) for d in names}
on = {d: c[d] != OFF for d in names}

s = Solver()
for d in names:
    s.add(c[d] >= OFF, c[d] <= 5)
for k in range(1, 6):
    s.add(Sum([If(c[d] == k, 1, 0) for d in names]) == 1)

s.add(Or(c["duck"] == 4, c["duck"] == 5))
s.add(Or(Not(on["crab"]), Not(on["eel"])))
s.add(Implies(on["beetroot"], c["fennel"] == c["beetroot"] + 1))
s.add(Implies(on["gnocchi"], c["gnocchi"] == 3))
s.add(Implies(on["artichoke"], And(on["crab"], c["crab"] < c["artichoke"])))

always = [d for d in names if s.check(Not(on[d])) == unsat]
print("ABCDE"[len(always)])
