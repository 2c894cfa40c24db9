from z3 import *

# True means knight
W, X, Y, Z = Bools("Wendel Xanthe Yorick Zelda")

s = Solver()
s.add(W == And(Not(X), Not(Y)))
s.add(X == (Sum([If(p, 1, 0) for p in (W, X, Y, Z)]) == 2))
s.add(Y == (W == Z))
s.add(Z == Implies(X, W))

for p in (W, X, Y, Z):
    if s.check(Not(p)) == unsat:
        print(p, "is a knight")
    elif s.check(p) == unsat:
        print(p, "is a knave")
    else:
        print(p, "could be either")
