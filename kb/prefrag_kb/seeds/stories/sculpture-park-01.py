from z3 import *

Obj = DeclareSort('Obj')
x = Const('x', Obj)
hare = Const('seated_hare', Obj)
Sc = Function('Sculpture', Obj, BoolSort())
Pk = Function('InPark', Obj, BoolSort())
Br = Function('Bronze', Obj, BoolSort())
St = Function('Stone', Obj, BoolSort())
Out = Function('Outdoors', Obj, BoolSort())
Gr = Function('TurnsGreen', Obj, BoolSort())
Wx = Function('Waxed', Obj, BoolSort())
Lv = Function('Loved', Obj, BoolSort())
Pc = Function('OnPostcard', Obj, BoolSort())

Gamma = [
    ForAll(x, Implies(And(Sc(x), Pk(x)), Or(Br(x), St(x)))),
    ForAll(x, Implies(And(Sc(x), Br(x), Out(x)), Or(Gr(x), Wx(x)))),
    ForAll(x, Implies(And(Sc(x), St(x)), Not(Wx(x)))),
    Exists(x, And(Sc(x), Gr(x), Lv(x))),
    ForAll(x, Implies(Lv(x), Pc(x))),
    And(Sc(hare), Pk(hare), Out(hare), Not(Gr(hare))),
    Not(And(Pc(hare), St(hare))),
]
phi = Wx(hare)

s = Solver()
s.add(Gamma)
if s.check(Not(phi)) == unsat:
    print('A')
elif s.check(phi) == unsat:
    print('B')
else:
    print('C')
