from z3 import *

Wine = DeclareSort('Wine')
quinta, w = Consts('quinta_velha w', Wine)
p = {}
for key in ['in_cellar', 'red', 'white', 'rose', 'kept_long', 'sweet', 'from_dao', 'decanted', 'with_fish']:
    p[key] = Function(key, Wine, BoolSort())

s = Solver()
# (1)
s.add(ForAll(w, Implies(p['in_cellar'](w), Or([p[colour](w) for colour in ('red', 'white', 'rose')]))))
# (2)
s.add(ForAll(w, Implies(p['rose'](w), Not(p['kept_long'](w)))))
# (3)
s.add(ForAll(w, Implies(And(p['white'](w), p['kept_long'](w)), p['sweet'](w))))
# (4)
s.add(ForAll(w, Implies(And(p['red'](w), p['from_dao'](w)), p['decanted'](w))))
# (5)
s.add(ForAll(w, Implies(p['sweet'](w), Not(p['with_fish'](w)))))
# (6), (7)
for key in ('in_cellar', 'from_dao', 'kept_long', 'with_fish'):
    s.add(p[key](quinta))
# (8)
s.add(Exists(w, And(p['decanted'](w), Not(p['red'](w)))))

goal = p['decanted'](quinta)
if s.check(Not(goal)) == unsat:
    print('A) True')
elif s.check(goal) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
