from z3 import *

F, G, H, P, Q, X, Y = row = Ints("F G H P Q X Y")
dist = lambda a, b: If(a > b, a - b, b - a)

s = Solver()
s.add(Distinct(row), *[And(0 < v, v < 8) for v in row])
s.add(dist(F, G) > 1, dist(F, H) > 1, dist(G, H) > 1)
s.add(dist(P, Q) == 1)
s.add(G < X, G < Y)
s.add(X < 7, Y < 7)
s.add(dist(X, H) == 1)

best = max(k for k in range(6) if s.check(dist(X, Y) == k + 1) == sat)
print(f"{'ABCDE'[best]}) {best}")
