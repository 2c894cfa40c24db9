from z3 import *

MON, TUE, WED, THU = range(4)
T, U, V, W, Y, Z = kids = Ints("T U V W Y Z")


def rules():
    yield from (And(k >= MON, k <= THU) for k in kids)
    for d in (MON, TUE, WED, THU):
        here = [k == d for k in kids]
        yield Or(here)
        yield AtMost(*here, 2)
    yield T == Z
    yield U < V
    yield Not(Or(W == MON, W == WED))
    yield Abs(Y - W) != 1
    yield Implies(V == THU, T == MON)


def count(extra, limit=2):
    s = Solver()
    s.add(*rules(), extra)
    n = 0
    while n < limit and s.check() == sat:
        n += 1
        m = s.model()
        s.add(Not(And([k == m[k] for k in kids])))
    return n


added = {"A": Z == TUE, "B": Z == THU, "C": U == WED, "D": Y == MON, "E": V == TUE}
for letter in added:
    if count(added[letter]) == 1:
        print("Answer:", letter)
