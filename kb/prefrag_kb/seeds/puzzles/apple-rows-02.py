from z3 import *

a, b, c, d, e, f, g = ts = Ints("ashmead blenheim cox discovery egremont fiesta gala")
s = Solver()
s.add([And(1 <= t, t <= 3) for t in ts])
n = lambda r: Sum([If(t == r, 1, 0) for t in ts])
s.add(n(1) >= 2, n(2) >= 2, n(3) >= 2)
s.add(a > b, c == f, d != e, d != a)
s.add(Or(g == 1, e == 3))
s.add(c != 3)
s.add(g == b)

for k, o in zip("ABCDE", [a == 2, d == c, g == e, n(3) == 3, b == f]):
    s.push()
    s.add(o)
    if s.check() == sat:
        print(k)
    s.pop()
