from z3 import *

Object = DeclareSort('Object')
rollo, bobbin, x = Consts('rollo bobbin x', Object)
toy, tin, felt, battery, moves, spring, winding, ticks, silent, nursery = (
    Function(name, Object, BoolSort())
    for name in 'toy tin felt battery moves spring winding ticks silent nursery'.split())

solver = Solver()
solver.add(tin(rollo))  # Rollo is made of tin.
solver.add(felt(bobbin))  # Bobbin is made of felt.
solver.add(Not(battery(rollo)))  # Rollo does not have a battery.
# Every toy that moves has a battery or has a spring.
solver.add(ForAll([x], Implies(And(toy(x), moves(x)), Or(battery(x), spring(x)))))
solver.add(Implies(tin(rollo), moves(rollo)))  # If Rollo is made of tin, then he moves.
solver.add(Implies(tin(bobbin), moves(bobbin)))  # If Bobbin is made of tin, then she moves.
# If Rollo has a spring, then he needs winding and ticks.
solver.add(Implies(spring(rollo), And(winding(rollo), ticks(rollo))))
# If Bobbin has a spring, then she needs winding and ticks.
solver.add(Implies(spring(bobbin), And(winding(bobbin), ticks(bobbin))))
solver.add(Not(ticks(bobbin)))  # Bobbin does not tick.
solver.add(Xor(ticks(rollo), silent(rollo)))  # Rollo either ticks or is silent, but not both.
solver.add(Xor(ticks(bobbin), silent(bobbin)))  # Bobbin either ticks or is silent, but not both.
# Only silent toys go in the nursery.
solver.add(ForAll([x], Implies(nursery(x), And(silent(x), toy(x)))))
solver.add(nursery(bobbin))  # Bobbin goes in the nursery.
solver.add(toy(rollo))  # Rollo is a toy.
solver.add(toy(bobbin))  # Bobbin is a toy.

conclusion = Or(nursery(rollo), Not(winding(rollo)))
if solver.check(Not(conclusion)) == unsat:
    print('(A)')
elif solver.check(conclusion) == unsat:
    print('(B)')
else:
    print('(C)')
