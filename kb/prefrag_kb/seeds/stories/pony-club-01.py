from z3 import *

Pony = DeclareSort('Pony')
bramble, juniper, p = Consts('bramble juniper p', Pony)
shies, nervous, steady, carriesBeginners, pullsTrap, blinkers, extraCarrots = map(
    lambda n: Function(n, Pony, BoolSort()),
    ['shies', 'nervous', 'steady', 'carriesBeginners', 'pullsTrap', 'blinkers', 'extraCarrots'])

s = Solver()
# tractors
s.add(Not(shies(bramble)), shies(juniper))
s.add(Implies(nervous(bramble), shies(bramble)))
s.add(Implies(nervous(juniper), shies(juniper)))
# temperament
s.add(Or(And(nervous(bramble), Not(steady(bramble))), And(Not(nervous(bramble)), steady(bramble))))
s.add(ForAll([p], Implies(steady(p), Or(carriesBeginners(p), pullsTrap(p)))))
# blinkers
s.add(Implies(pullsTrap(bramble), blinkers(bramble)))
s.add(Implies(pullsTrap(juniper), blinkers(juniper)))
s.add(Not(blinkers(bramble)), blinkers(juniper))
# rewards
s.add(ForAll([p], Implies(carriesBeginners(p), extraCarrots(p))))

target = Xor(extraCarrots(bramble), nervous(bramble))
if s.check(Not(target)) == unsat:
    print('A')
elif s.check(target) == unsat:
    print('B')
else:
    print('C')
