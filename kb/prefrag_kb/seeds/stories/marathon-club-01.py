from z3 import *

Runner = DeclareSort('Runner')
faster = Function('faster', Runner, Runner, BoolSort())
joined_this_year = Function('joined_this_year', Runner, BoolSort())
picked = Function('picked', Runner, BoolSort())
marshals = Function('marshals', Runner, BoolSort())
abeni, brigid, carys = Consts('abeni brigid carys', Runner)
r1, r2, r3 = Consts('r1 r2 r3', Runner)


def premises():
    yield ForAll([r1, r2, r3], Implies(And(faster(r1, r2), faster(r2, r3)), faster(r1, r3)))
    yield ForAll([r1], Not(faster(r1, r1)))
    yield faster(abeni, brigid)
    yield ForAll([r1], Implies(joined_this_year(r1), faster(brigid, r1)))
    yield joined_this_year(carys)
    yield ForAll([r1], Implies(picked(r1), Not(Exists([r2], faster(r2, r1)))))
    yield ForAll([r1], Implies(Not(picked(r1)), marshals(r1)))


def contradictory(extra):
    s = Solver()
    s.add(list(premises()))
    s.add(extra)
    return s.check() == unsat


statement = Or(faster(carys, abeni), Not(marshals(brigid)))
if contradictory(Not(statement)):
    print('(A)')
elif contradictory(statement):
    print('(B)')
else:
    print('(C)')
