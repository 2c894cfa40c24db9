from z3 import *

A, B, D, F, K, L, M = guests = Ints("Alvarez Brandt Dasgupta Fontaine Kowalski Lowe Moreau")

s = Solver()
s.add([And(g > 0, g < 5) for g in guests])
for n in (1, 2, 3, 4):
    here = [g == n for g in guests]
    s.add(Or(here), AtMost(*here, 2))
s.add(Sum([If(g == K, 1, 0) for g in guests]) == 1)
s.add(D < K, K < A)
s.add(Abs(B - F) == 1)
s.add(Not(Or(L == 4, L == D)))
s.add(Implies(M == 1, F == 4))
s.add(M != A)

assert s.check() == sat
sample = s.model()
# a guest's floor is determined if no solution moves them from where the sample has them
determined = len([g for g in guests if s.check(g != sample[g]) == unsat])

for letter, n in zip("ABCDE", (7, 6, 5, 4, 3)):
    if n == determined:
        print(f"Answer: {letter}")
