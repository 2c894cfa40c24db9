from z3 import *

Dancer = DeclareSort('Dancer')
ximena, yann, d = Consts('ximena yann d', Dancer)
KeepsBeat = Function('KeepsBeat', Dancer, BoolSort())
Leads = Function('Leads', Dancer, BoolSort())
Follows = Function('Follows', Dancer, BoolSort())
WatchesFloor = Function('WatchesFloor', Dancer, BoolSort())
SuedeSoles = Function('SuedeSoles', Dancer, BoolSort())
Pivots = Function('Pivots', Dancer, BoolSort())

s = Solver()
s.add(
    KeepsBeat(ximena),
    Not(KeepsBeat(yann)),
    Leads(ximena) == Not(Follows(ximena)),
    Leads(yann) == Not(Follows(yann)),
    ForAll([d], Implies(Leads(d), And(KeepsBeat(d), WatchesFloor(d)))),
    Not(WatchesFloor(ximena)),
    Implies(Follows(ximena), SuedeSoles(ximena)),
    Implies(Follows(yann), SuedeSoles(yann)),
    ForAll([d], Implies(SuedeSoles(d), Pivots(d))),
)
s.add(Not(And(Pivots(ximena), Pivots(yann))))
print('(A) Yes' if s.check() == unsat else '(B) No')
