from z3 import *

people = ["Anouk", "Bashir", "Cleo", "Dmitri", "Esme", "Farid"]
hours = [5, 6, 7, 8, 9, 10]
on = {p: {h: Bool(f"{p}_{h}pm") for h in hours} for p in people}


def related(p, q, test):
    """p's hour and q's hour pass the test."""
    return Or([And(on[p][i], on[q][j]) for i in hours for j in hours if test(i, j)])


s = Solver()
for p in people:
    s.add(PbEq([(on[p][h], 1) for h in hours], 1))
for h in hours:
    s.add(PbEq([(on[p][h], 1) for p in people], 1))

s.add(related("Bashir", "Anouk", lambda b, a: b >= a + 2))
s.add(Not(on["Cleo"][10]), Not(on["Farid"][10]))
s.add(related("Dmitri", "Esme", lambda d, e: abs(d - e) == 1))
s.add(Implies(related("Cleo", "Anouk", lambda c, a: c < a), on["Esme"][9]))
s.add(Not(on["Farid"][5]), Not(on["Farid"][6]))

s.add(on["Anouk"][6])

options = [
    on["Bashir"][8],
    on["Dmitri"][8],
    on["Dmitri"][10],
    related("Farid", "Bashir", lambda f, b: f + 1 == b),
    on["Farid"][8],
]
for letter, option in zip("ABCDE", options):
    if s.check(option) == unsat:
        print(f"({letter})")
