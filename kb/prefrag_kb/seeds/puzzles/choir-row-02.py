from z3 import *

hana, iris, jo, karl, leon, milo = Ints("hana iris jo karl leon milo")
altos, tenors = [hana, iris, jo], [karl, leon, milo]
singers = altos + tenors

s = Solver()
s.add(Distinct(singers))
for x in singers:
    s.add(x >= 0, x <= 5)  # place 1 is index 0

for x in altos:
    s.add(Or([Or(t == x - 1, t == x + 1) for t in tenors]))
s.add(Or([And(Or([x == 0 for x in voice]), Or([x == 5 for x in voice])) for voice in (altos, tenors)]))
s.add((karl < hana) == (hana < leon))  # one of them on each side of Hana
s.add(milo > jo)
s.add(iris != karl + 1, iris != karl - 1)
s.add(Or(leon == 1, leon == 4))

assert s.check() == sat
example = s.model()
pinned = sum(1 for x in singers if s.check(x != example[x]) == unsat)

for letter, n in zip("ABCDE", [1, 2, 3, 4, 6]):
    print(f"{letter}: {n == pinned}")
