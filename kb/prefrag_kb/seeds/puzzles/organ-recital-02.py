from z3 import Ints, Solver, Distinct, Or, Not, unsat

f, g, h, l, m, p, t = Ints("f g h l m p t")
s = Solver()
for v in (f, g, h, l, m, p, t):
    s.add(v >= 1, v <= 7)
s.add(Distinct(f, g, h, l, m, p, t))
s.add(Or(t == 1, t == 7))
s.add(f < g, f < m)
s.add(Or(h - l == 2, l - h == 2))
s.add(Or(p == 1, p == g + 1))
s.add(m < l, l < g)
s.add(p < f)

for k, c in zip("ABCDE", [t == 7, h == 3, l == 4, g == 6, m == f + 1]):
    s.push()
    s.add(Not(c))
    if s.check() == unsat:
        print(k)
    s.pop()
