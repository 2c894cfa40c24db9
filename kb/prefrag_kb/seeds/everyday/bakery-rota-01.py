from z3 import *

days = ["Tue", "Wed", "Thu", "Fri", "Sat"]
bakers = ["Marisol", "Dev", "Tom"]
early = {(b, d): Bool(f"{b}_{d}") for b in bakers for d in days}

s = Solver()

# one person lights the ovens each day
for d in days:
    s.add(PbEq([(early[b, d], 1) for b in bakers], 1))

for b in bakers:
    starts = Sum([If(early[b, d], 1, 0) for d in days])
    s.add(starts >= 1, starts <= 2)
    # no back-to-back mornings
    for today, tomorrow in zip(days, days[1:]):
        s.add(Not(And(early[b, today], early[b, tomorrow])))

# college
s.add(Not(early["Dev", "Wed"]), Not(early["Dev", "Thu"]))
s.add(Not(early["Tom", "Sat"]))
s.add(Implies(early["Marisol", "Tue"], Not(early["Marisol", "Sat"])))

rotas = 0
while s.check() == sat:
    m = s.model()
    rotas += 1
    s.add(Or([v != m.eval(v, model_completion=True) for v in early.values()]))
print(f"{rotas} possible rotas")
