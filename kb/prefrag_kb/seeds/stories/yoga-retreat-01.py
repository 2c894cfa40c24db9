from z3 import *

dawn_a, walk_a, meditates_a, naps_a, rested_a, books_a = Bools('dawn_a walk_a meditates_a naps_a rested_a books_a')
dawn_b, walk_b, meditates_b, naps_b, rested_b, books_b = Bools('dawn_b walk_b meditates_b naps_b rested_b books_b')

s = Solver()
# suffix _a is Anneke, _b is Bodhi
s.add(dawn_a, Not(dawn_b))
s.add(Implies(dawn_a, walk_a))
s.add(Implies(dawn_b, walk_b))
s.add(Implies(Or(walk_a, meditates_a), rested_a), Implies(Or(walk_b, meditates_b), rested_b))
s.add(meditates_b != naps_b)
s.add(meditates_a != naps_a)
s.add(naps_a)
s.add(Implies(rested_a, books_a), Implies(rested_b, books_b))

s.add(Not(books_b))
if s.check() == unsat:
    print('Answer: A')
else:
    print('Answer: B')
