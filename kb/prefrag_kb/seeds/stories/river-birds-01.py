from z3 import *

Bird = DeclareSort('Bird')
b = Const('b', Bird)
callums_bird = Const('callums_bird', Bird)
F = {}
for name in ('nests_on_bar', 'wader', 'feeds_shallow', 'perches_on_wires', 'eats_seeds',
             'catches_fish', 'dagger_bill', 'winters_on_river'):
    F[name] = Function(name, Bird, BoolSort())


def every(subject, predicate):
    return ForAll([b], Implies(subject, predicate))


def some(*conditions):
    return Exists([b], And(*conditions))


s = Solver()
s.add(every(F['nests_on_bar'](b), F['wader'](b)))
s.add(every(F['wader'](b), And(F['feeds_shallow'](b), Not(F['perches_on_wires'](b)))))
s.add(every(Not(F['wader'](b)), Or(F['eats_seeds'](b), F['catches_fish'](b))))
s.add(every(F['catches_fish'](b), F['dagger_bill'](b)))
s.add(Not(some(F['eats_seeds'](b), F['winters_on_river'](b))))
s.add(F['perches_on_wires'](callums_bird), F['winters_on_river'](callums_bird))
s.add(some(F['wader'](b), F['winters_on_river'](b)))

statement = Or(F['nests_on_bar'](callums_bird), Not(F['dagger_bill'](callums_bird)))
if s.check(Not(statement)) == unsat:
    print('Answer: A')
elif s.check(statement) == unsat:
    print('Answer: B')
else:
    print('Answer: C')
