from z3 import *

N = 5
ANIKA, JONAS, PRIYA, RAFAEL, WEN = range(N)
# R[i][j]: i reviews the patch written by j
R = [[Bool(f"R_{i}_{j}") for j in range(N)] for i in range(N)]
cells = [cell for line in R for cell in line]

rules = []
for i in range(N):
    rules.append(PbEq([(R[i][j], 1) for j in range(N)], 1))
    rules.append(PbEq([(R[j][i], 1) for j in range(N)], 1))
    rules.append(Not(R[i][i]))
    for j in range(i + 1, N):
        rules.append(Not(And(R[i][j], R[j][i])))
rules.append(And(Not(R[ANIKA][PRIYA]), Not(R[ANIKA][WEN])))
rules.append(Implies(R[JONAS][RAFAEL], R[WEN][ANIKA]))
rules.append(Not(R[RAFAEL][JONAS]))


def solutions(known, limit=2):
    s = Solver()
    s.add(rules + [known])
    n = 0
    while n < limit and s.check() == sat:
        m = s.model()
        s.add(Not(And([cell for cell in cells if is_true(m[cell])])))
        n += 1
    return n


known_facts = [R[ANIKA][RAFAEL], R[PRIYA][JONAS], R[WEN][JONAS], R[JONAS][RAFAEL], R[RAFAEL][ANIKA]]
for letter, known in zip("ABCDE", known_facts):
    if solutions(known) == 1:
        print(letter)
