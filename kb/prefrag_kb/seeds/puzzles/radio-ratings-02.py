from z3 import *

# chart positions: number 1 has the most listeners
b, d, g, p, q = chart = Ints("breakfast drama gardening phone_in quiz")

s = Solver()
s.add(Distinct(chart))
s.add([And(x >= 1, x <= 5) for x in chart])
s.add(q > d)
s.add(p == 3)
s.add(b < d)
s.add(g == 5)

lists = {
    "A": (b, d, q, p, g),
    "B": (d, b, p, q, g),
    "C": (b, d, p, q, g),
    "D": (g, q, p, d, b),
    "E": (b, q, p, d, g),
}
for k, order in lists.items():
    if s.check(And([x == n for n, x in enumerate(order, 1)])) == sat:
        print(f"The answer is ({k})")
