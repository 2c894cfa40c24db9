from z3 import *

Person, Key, Door = DeclareSort('Person'), DeclareSort('Key'), DeclareSort('Door')
Opens = Function('Opens', Key, Door, BoolSort())
Holds = Function('Holds', Person, Key, BoolSort())
CanUnlock = Function('CanUnlock', Person, Door, BoolSort())
Visitor = Function('Visitor', Person, BoolSort())
caretaker, p = Consts('caretaker p', Person)
brass, iron, k = Consts('brass iron k', Key)
cellar, d = Consts('cellar d', Door)

s = Solver()
# In the old mill, the brass key opens every door that the iron key opens.
s.add(ForAll([d], Implies(Opens(iron, d), Opens(brass, d))))
# The iron key opens the cellar door.
s.add(Opens(iron, cellar))
# A person who holds a key that opens a door can unlock that door.
s.add(ForAll([p, k, d], Implies(And(Holds(p, k), Opens(k, d)), CanUnlock(p, d))))
# The caretaker holds the brass key or the iron key.
s.add(Or(Holds(caretaker, brass), Holds(caretaker, iron)))
# Visitors cannot unlock the cellar door.
s.add(ForAll([p], Implies(Visitor(p), Not(CanUnlock(p, cellar)))))
# Some visitors hold a key.
s.add(Exists([p, k], And(Visitor(p), Holds(p, k))))

# Look for a world in which the caretaker is a visitor after all.
s.add(Visitor(caretaker))
if s.check() == unsat:
    print('A')
else:
    print('B')
