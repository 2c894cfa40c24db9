from z3 import *

C, I, W, Y = 0, 1, 2, 3
x = IntVector("x", 6)

s = Solver()
s.add([And(v >= C, v <= Y) for v in x])
s.add([Or([v == t for v in x]) for t in (C, I, W, Y)])
for i, v in enumerate(x):
    if i < 5:
        s.add(v != x[i + 1])
        s.add(Implies(v == I, x[i + 1] == Y))
    else:
        s.add(v != I)  # no day left for the yoga
    s.add(Implies(v == W, Or([u == C for u in x[:i]])))
s.add(x[0] == x[5])
s.add(x[2] != Y)

s.add(x[0] == C)

plans = 0
while s.check() == sat:
    m = s.model()
    plans += 1
    s.add(Or([v != m.eval(v) for v in x]))

print({1: "(A)", 2: "(B)", 3: "(C)", 4: "(D)", 5: "(E)"}.get(plans, "none of the options"))
