from z3 import *

d = IntVector("d", 4)
code = 1000 * d[0] + 100 * d[1] + 10 * d[2] + d[3]

s = Solver()
s.add([And(x >= 0, x <= 9) for x in d])
s.add(Distinct(d))
s.add(d[0] != 0)
s.add(Sum(d) == 19)
s.add(d[3] == 2 * d[0])
s.add(d[1] > d[2])
s.add(Or([x == 7 for x in d]))
s.add(code % 4 == 0)

codes = set()
while s.check() == sat:
    value = s.model().eval(code).as_long()
    codes.add(value)
    s.add(code != value)
print(sorted(codes))
