from z3 import *

people = "Ada Ben Cyrus Dalia Emil Freya Goran".split()
sits = [[Bool(f"{p}_in_{k}") for k in range(7)] for p in people]
ADA, BEN, CYRUS, DALIA, EMIL, FREYA, GORAN = sits


def steps_on(frm, to, n):
    # `to` is n seats clockwise from `frm`
    return Or([And(frm[k], to[(k + n) % 7]) for k in range(7)])


def either_way(a, b, n):
    return Or(steps_on(a, b, n), steps_on(b, a, n))


s = Solver()
for line in sits + list(zip(*sits)):
    s.add(Or(*line), AtMost(*line, 1))

s.add(ADA[0])
s.add(steps_on(CYRUS, BEN, 1))
by_ada, by_ben = either_way(DALIA, ADA, 1), either_way(DALIA, BEN, 1)
s.add(Or(by_ada, by_ben), Not(And(by_ada, by_ben)))
s.add(either_way(EMIL, FREYA, 2))
s.add(Not(Or(either_way(GORAN, ADA, 1), either_way(GORAN, EMIL, 1))))
s.add(either_way(GORAN, CYRUS, 1))

tests = {
    "A": FREYA[1],
    "B": either_way(DALIA, EMIL, 1),
    "C": steps_on(ADA, EMIL, 1),
    "D": either_way(BEN, GORAN, 2),
    "E": CYRUS[3],
}
for key in sorted(tests):
    if s.check(tests[key]) == unsat:
        print("Answer:", key)
