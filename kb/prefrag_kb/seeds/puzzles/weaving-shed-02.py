from z3 import *

LINEN, SILK, WOOL = 0, 1, 2
greta, hamid, ines, noor = Ints("greta hamid ines noor")  # loom numbers
fibre_at = Array("fibre_at", IntSort(), IntSort())
looms = range(1, 5)

s = Solver()
s.add(Distinct(greta, hamid, ines, noor))
for weaver in (greta, hamid, ines, noor):
    s.add(weaver >= 1, weaver <= 4)
for k in looms:
    s.add(fibre_at[k] >= LINEN, fibre_at[k] <= WOOL)
for fibre in (LINEN, SILK, WOOL):
    s.add(Or([fibre_at[k] == fibre for k in looms]))
for k in range(1, 4):
    s.add(fibre_at[k] != fibre_at[k + 1])
s.add(fibre_at[1] != SILK, fibre_at[4] != SILK)
s.add(fibre_at[hamid] == WOOL, hamid < noor)
s.add(fibre_at[greta] == fibre_at[ines])

# Not asserted: each candidate is compared with it under the remaining rules.
replaced = ines != 1

candidates = dict(A=ines == 4, B=greta < ines, C=hamid == 1, D=noor == 3, E=hamid < ines)
for letter, candidate in candidates.items():
    s.push()
    s.add(Xor(replaced, candidate))
    if s.check() == unsat:
        print("Answer: " + letter)
    s.pop()
