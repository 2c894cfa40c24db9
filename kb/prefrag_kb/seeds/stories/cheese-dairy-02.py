from z3 import *

Farm = DeclareSort('Farm')
high_intake, low_fold, f, g = Consts('high_intake low_fold f g', Farm)
Supplies = Function('Supplies', Farm, BoolSort())
Inspected = Function('Inspected', Farm, BoolSort())
KeepsGoats = Function('KeepsGoats', Farm, BoolSort())
KeepsEwes = Function('KeepsEwes', Farm, BoolSort())
MustFence = Function('MustFence', Farm, BoolSort())
HasFenced = Function('HasFenced', Farm, BoolSort())
Complains = Function('Complains', Farm, BoolSort())
Borders = Function('Borders', Farm, Farm, BoolSort())

constraints = []
constraints += [ForAll([f], Implies(Supplies(f), Inspected(f)))]
constraints += [ForAll([f], Implies(And(Inspected(f), KeepsGoats(f)), MustFence(f)))]
constraints += [ForAll([f, g], Implies(And(Borders(f, g), Not(HasFenced(g))), Complains(f)))]
constraints += [ForAll([f, g], Implies(Borders(f, g), Borders(g, f)))]
constraints += [Supplies(high_intake), Or(KeepsGoats(high_intake), KeepsEwes(high_intake))]
constraints += [Borders(low_fold, high_intake)]
constraints += [Not(HasFenced(low_fold))]
constraints += [ForAll([f], Implies(MustFence(f), HasFenced(f)))]

conclusion = Bool('conclusion')
s = Solver()
s.add(constraints)
s.add(conclusion == And(Complains(high_intake), Complains(low_fold)))

if s.check(Not(conclusion)) == unsat:
    print('A) True')
elif s.check(conclusion) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
