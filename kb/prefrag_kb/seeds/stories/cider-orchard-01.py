from z3 import *

Tree = DeclareSort('Tree')
t, old_tom = Consts('t old_tom', Tree)
cider = Function('cider', Tree, BoolSort())
dessert = Function('dessert', Tree, BoolSort())
flowers_early = Function('flowers_early', Tree, BoolSort())
frost_damaged = Function('frost_damaged', Tree, BoolSort())
sheltered = Function('sheltered', Tree, BoolSort())
poor_crop = Function('poor_crop', Tree, BoolSort())
grafting = Function('grafting', Tree, BoolSort())

general = [
    Xor(cider(t), dessert(t)),                                       # rule 1
    Implies(flowers_early(t), Or(frost_damaged(t), sheltered(t))),   # rule 2
    Implies(frost_damaged(t), poor_crop(t)),                         # rule 3
    Implies(sheltered(t), dessert(t)),                               # rule 4
    Implies(poor_crop(t), Not(grafting(t))),                         # rule 6
]

s = Solver()
for body in general:
    s.add(ForAll([t], body))
s.add(flowers_early(old_tom), cider(old_tom))  # rule 5

claim = Implies(flowers_early(old_tom), grafting(old_tom))
if s.check(claim) == unsat:
    print('Answer: B')
elif s.check(Not(claim)) == unsat:
    print('Answer: A')
else:
    print('Answer: C')
