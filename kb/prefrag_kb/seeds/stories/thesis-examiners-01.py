from z3 import *

Person = DeclareSort('Person')
Thesis = DeclareSort('Thesis')
Academic = Function('Academic', Person, BoolSort())
Examines = Function('Examines', Person, Thesis, BoolSort())
Supervised = Function('Supervised', Person, Thesis, BoolSort())
InGeography = Function('InGeography', Thesis, BoolSort())
InFrench = Function('InFrench', Thesis, BoolSort())
ReadsFrench = Function('ReadsFrench', Person, BoolSort())
AskedToHost = Function('AskedToHost', Person, BoolSort())
OnSabbatical = Function('OnSabbatical', Person, BoolSort())
adair, brandt, p = Consts('adair brandt p', Person)
rivers, t = Consts('rivers t', Thesis)

solver = Solver()
# No academic examines a thesis that she or he has supervised.
solver.add(ForAll([p, t], Implies(And(Academic(p), Supervised(p, t)), Not(Examines(p, t)))))
# Every thesis submitted in the geography department is examined by Professor Adair or by Dr Brandt.
solver.add(ForAll([t], Implies(InGeography(t), Or(Examines(adair, t), Examines(brandt, t)))))
# Anyone who examines a thesis written in French reads French.
solver.add(ForAll([p, t], Implies(And(Examines(p, t), InFrench(t)), ReadsFrench(p))))
# "Rivers of the Vendée", which was written in French, is a thesis submitted in the geography department.
solver.add(And(InFrench(rivers), InGeography(rivers)))
# Professor Adair, who like Dr Brandt is an academic, supervised it.
solver.add(And(Academic(adair), Academic(brandt), Supervised(adair, rivers)))
# Academics who read French are asked to host the exchange students unless they are on sabbatical.
solver.add(ForAll([p], Implies(And(Academic(p), ReadsFrench(p), Not(OnSabbatical(p))), AskedToHost(p))))


def follows(f):
    return solver.check(Not(f)) == unsat


conclusion = Or(OnSabbatical(brandt), AskedToHost(brandt))
if follows(conclusion):
    print('(A)')
elif follows(Not(conclusion)):
    print('(B)')
else:
    print('(C)')
