from z3 import *

hens = ['goldie', 'speckle']
features = ['brown_eggs', 'roosts_high', 'roosts_low', 'pecked', 'eats_first', 'thin']
BROWN, HIGH, LOW, PECKED, FIRST, THIN = range(6)
M = [[Bool(f'{h}_{f}') for f in features] for h in hens]
goldie, speckle = M

s = Solver()
s.add(goldie[BROWN])
s.add(Not(speckle[BROWN]))
for hen in M:
    s.add(PbEq([(hen[HIGH], 1), (hen[LOW], 1)], 1))
    s.add(Implies(hen[LOW], hen[PECKED]))
    s.add(Implies(hen[BROWN], Not(hen[PECKED])))
    s.add(Implies(hen[HIGH], hen[FIRST]))
s.add(Implies(goldie[THIN], Not(goldie[FIRST])))
s.add(speckle[THIN])

if s.check(Not(goldie[THIN])) == unsat:
    print('A')
elif s.check(goldie[THIN]) == unsat:
    print('B')
else:
    print('C')
