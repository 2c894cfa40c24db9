import z3

BRICKS, GIRDERS, JOISTS, SLATES, TRUSSES = range(5)
when = z3.IntVector("when", 5)
by_mobile = z3.BoolVector("by_mobile", 5)  # otherwise by the tower crane

s = z3.Solver()
s.add(z3.Distinct(when))
for i in range(5):
    s.add(when[i] >= 0, when[i] < 5)
    for j in range(5):
        if i != j:
            s.add(z3.Implies(when[i] + 1 == when[j], z3.Not(z3.And(by_mobile[i], by_mobile[j]))))
s.add(z3.PbEq([(m, 1) for m in by_mobile], 2))
s.add(when[JOISTS] > when[GIRDERS])
s.add(when[JOISTS] < when[TRUSSES])
s.add(by_mobile[BRICKS], z3.Not(by_mobile[GIRDERS]))
s.add(by_mobile[SLATES] != by_mobile[JOISTS])
s.add(z3.Abs(when[SLATES] - when[BRICKS]) == 1)

for position, option in enumerate(["A) first", "B) second", "C) third", "D) fourth", "E) fifth"]):
    if s.check(when[BRICKS] == position) == z3.unsat:
        print(option)
