from z3 import *

Tree = DeclareSort("Tree")
grafted = Function("grafted", Tree, BoolSort())
labelled = Function("labelled", Tree, BoolSort())
watered = Function("watered", Tree, BoolSort())
bramley = Const("bramley", Tree)

s = Solver()
s.add(ForAll([x], Implies(grafted(x), labelled(x))))
s.add(ForAll([x], Implies(labelled(x), watered(x))))
s.add(grafted(bramley))

statement = watered(bramley)
if s.check(Not(statement)) == unsat:
    print("True")
elif s.check(statement) == unsat:
    print("False")
else:
    print("Uncertain")
