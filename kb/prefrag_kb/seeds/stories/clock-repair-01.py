from z3 import *

Clock = DeclareSort('Clock')
weightDriven = Function('weightDriven', Clock, BoolSort())
springDriven = Function('springDriven', Clock, BoolSort())
hasPendulum = Function('hasPendulum', Clock, BoolSort())
keepsGoodTime = Function('keepsGoodTime', Clock, BoolSort())
standsLevel = Function('standsLevel', Clock, BoolSort())
onCrookedShelf = Function('onCrookedShelf', Clock, BoolSort())
needsKey = Function('needsKey', Clock, BoolSort())
chimes = Function('chimes', Clock, BoolSort())
dutchClock = Const('dutchClock', Clock)
c = Const('c', Clock)

# Premise 1: one kind of drive per clock
p1 = ForAll([c], weightDriven(c) != springDriven(c))
# Premise 2: weights come with a pendulum
p2 = ForAll([c], Implies(weightDriven(c), hasPendulum(c)))
# Premise 3: a pendulum clock that keeps good time must be level
p3 = ForAll([c], Implies(hasPendulum(c), Implies(keepsGoodTime(c), standsLevel(c))))
# Premise 4: the shelf is not level
p4 = ForAll([c], Implies(onCrookedShelf(c), Not(standsLevel(c))))
# Premise 5: the Dutch clock
p5 = And(onCrookedShelf(dutchClock), keepsGoodTime(dutchClock))
# Premise 6: springs and chimes both call for a key
p6 = ForAll([c], Implies(Or(springDriven(c), chimes(c)), needsKey(c)))

conclusion = Exists([c], And(onCrookedShelf(c), needsKey(c), Not(hasPendulum(c))))

solver = Solver()
solver.add(p1, p2, p3, p4, p5, p6)
results = []
for test in (Not(conclusion), conclusion):
    solver.push()
    solver.add(test)
    results.append(solver.check())
    solver.pop()

if results[0] == unsat:
    print('A')
elif results[1] == unsat:
    print('B')
else:
    print('C')
