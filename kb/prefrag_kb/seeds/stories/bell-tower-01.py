from z3 import *

Person = DeclareSort('Person')
RingsTenor = Function('RingsTenor', Person, BoolSort())
TrainedByCaptain = Function('TrainedByCaptain', Person, BoolSort())
CarelessWithRope = Function('CarelessWithRope', Person, BoolSort())
AllowedUnsupervised = Function('AllowedUnsupervised', Person, BoolSort())
BandMember = Function('BandMember', Person, BoolSort())
OnProbation = Function('OnProbation', Person, BoolSort())
RingsAtWeddings = Function('RingsAtWeddings', Person, BoolSort())
hester, x = Consts('hester x', Person)

solver = Solver()
# Everyone who rings the tenor bell at St Oswin's has been trained by the tower captain.
solver.add(ForAll([x], Implies(RingsTenor(x), TrainedByCaptain(x))))
# Nobody who has been trained by the tower captain is both careless with a rope and allowed to ring unsupervised.
solver.add(ForAll([x], Implies(TrainedByCaptain(x), Not(And(CarelessWithRope(x), AllowedUnsupervised(x))))))
# Members of the band are either allowed to ring unsupervised or still on probation, but not both.
solver.add(ForAll([x], Implies(BandMember(x), Xor(AllowedUnsupervised(x), OnProbation(x)))))
# Those on probation never ring at weddings.
solver.add(ForAll([x], Implies(OnProbation(x), Not(RingsAtWeddings(x)))))
# Hester, a member of the band, rings the tenor bell, and she rings at weddings too.
solver.add(And(BandMember(hester), RingsTenor(hester), RingsAtWeddings(hester)))
# Some members of the band are careless with a rope.
solver.add(Exists([x], And(BandMember(x), CarelessWithRope(x))))

conclusion = Not(CarelessWithRope(hester))


def entailed(formula):
    solver.push()
    solver.add(Not(formula))
    outcome = solver.check()
    solver.pop()
    return outcome == unsat


if entailed(conclusion):
    print('(A)')
elif entailed(Not(conclusion)):
    print('(B)')
else:
    print('(C)')
