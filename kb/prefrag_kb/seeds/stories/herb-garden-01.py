from z3 import *

Herb = DeclareSort('Herb')
in_garden = Function('in_garden', Herb, BoolSort())
annual = Function('annual', Herb, BoolSort())
perennial = Function('perennial', Herb, BoolSort())
sown_in_april = Function('sown_in_april', Herb, BoolSort())
woody = Function('woody', Herb, BoolSort())
survives_frost = Function('survives_frost', Herb, BoolSort())
brought_indoors = Function('brought_indoors', Herb, BoolSort())
aidan_waters = Function('aidan_waters', Herb, BoolSort())
potted = Function('potted', Herb, BoolSort())
verbena, h = Consts('verbena h', Herb)

everything = lambda body: ForAll([h], body)

s = Solver()
s.add(everything(Implies(in_garden(h), Or(annual(h), perennial(h)))))
s.add(everything(Not(And(annual(h), perennial(h)))))
s.add(everything(Implies(annual(h), sown_in_april(h))))
s.add(everything(Implies(sown_in_april(h), Not(woody(h)))))
s.add(everything(Implies(And(perennial(h), Not(survives_frost(h))), brought_indoors(h))))
s.add(everything(Implies(aidan_waters(h), brought_indoors(h))))
s.add(in_garden(verbena), woody(verbena))
s.add(Or(Not(survives_frost(verbena)), aidan_waters(verbena)))
s.add(everything(Implies(brought_indoors(h), potted(h))))

claim = Or(And(perennial(verbena), Not(potted(verbena))), annual(verbena))
options = [('(A)', s.check(Not(claim)) == unsat), ('(B)', s.check(claim) == unsat), ('(C)', True)]
for label, applies in options:
    if applies:
        print(label)
        break
