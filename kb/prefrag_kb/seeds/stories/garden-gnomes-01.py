from z3 import *

gnomes = ['Pipkin', 'Tobble']
PIPKIN, TOBBLE = 0, 1
rod = BoolVector('rod', 2)
pond = BoolVector('pond', 2)
shed = BoolVector('shed', 2)
chipped = BoolVector('chipped', 2)
repainted = BoolVector('repainted', 2)

s = Solver()
s.add(rod[PIPKIN], Not(rod[TOBBLE]))
for g in range(len(gnomes)):
    s.add(Implies(rod[g], pond[g]))
    s.add(pond[g] != shed[g])
    s.add(Implies(shed[g], chipped[g]))
    s.add(Implies(chipped[g], repainted[g]))
s.add(repainted[TOBBLE])

claim = Not(repainted[PIPKIN])
if s.check(Not(claim)) == unsat:
    print('(A) True')
elif s.check(claim) == unsat:
    print('(B) False')
else:
    print('(C) Uncertain')
