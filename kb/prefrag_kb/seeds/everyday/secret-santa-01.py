from z3 import Distinct, Function, IntSort, Or, Solver, sat

HAL, INGRID, JOSS, KEIKO, LOU, MILO = everyone = range(6)
buys_for = Function("buys_for", IntSort(), IntSort())

couples = [(HAL, INGRID), (JOSS, KEIKO)]
last_year = {HAL: LOU, KEIKO: MILO, LOU: JOSS}

s = Solver()
s.add(Distinct([buys_for(p) for p in everyone]))
for p in everyone:
    s.add(buys_for(p) >= 0, buys_for(p) <= 5)
    s.add(buys_for(p) != p)            # not yourself
    s.add(buys_for(buys_for(p)) != p)  # no swaps
for a, b in couples:
    s.add(buys_for(a) != b, buys_for(b) != a)
for giver, receiver in last_year.items():
    s.add(buys_for(giver) != receiver)
s.add(buys_for(MILO) == INGRID)

draws = 0
while s.check() == sat:
    m = s.model()
    draws += 1
    s.add(Or([buys_for(p) != m.eval(buys_for(p)) for p in everyone]))

print("Valid draws:", draws)
