from z3 import *

# a worker's flag is true for framing and false for roofing
abel, dara, kofi, mina, pavel, rosa, tariq, zoe = framing = Bools("Abel Dara Kofi Mina Pavel Rosa Tariq Zoe")

s = Solver()
s.add(Sum([If(w, 1, 0) for w in framing]) == 4)
s.add(Or(abel, dara, kofi), Not(And(abel, dara, kofi)))
s.add(Xor(mina, pavel))
s.add(Implies(Not(tariq), Not(abel)))
s.add(Implies(zoe == dara, rosa))
s.add(rosa == kofi)
s.add(Not(tariq))

# Naming four framers fixes the whole split.
crews = [
    (abel, dara, mina, zoe),
    (kofi, pavel, rosa, zoe),
    (kofi, mina, pavel, rosa),
    (dara, kofi, mina, zoe),
    (dara, kofi, rosa, zoe),
]
for i in range(len(crews)):
    if s.check(*crews[i]) == sat:
        print(chr(ord("A") + i))
