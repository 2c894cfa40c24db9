import z3 as z

Citizen = z.DeclareSort('Citizen')


def unary(*names):
    return [z.Function(n, Citizen, z.BoolSort()) for n in names]


cllr, rural, opp_bypass, shop = unary('cllr', 'rural', 'opp_bypass', 'shop')
sup_charge, transport_cttee, cycles, ret_teacher = unary('sup_charge', 'transport_cttee', 'cycles', 'ret_teacher')
dilys, v = z.Consts('dilys v', Citizen)

s = z.Solver()
s.add(z.ForAll(v, z.Implies(z.And(cllr(v), rural(v)), opp_bypass(v))))
s.add(z.Exists(v, z.And(cllr(v), opp_bypass(v), shop(v))))
s.add(z.ForAll(v, z.Implies(shop(v), z.Not(sup_charge(v)))))
s.add(z.ForAll(v, z.Implies(z.And(cllr(v), transport_cttee(v)), z.Or(sup_charge(v), cycles(v)))))
s.add(cllr(dilys), transport_cttee(dilys), z.Not(cycles(dilys)))
s.add(z.Or(shop(dilys), ret_teacher(dilys)))

h = z.And(ret_teacher(dilys), z.Not(rural(dilys)))
pos, neg = s.check(h), s.check(z.Not(h))
if pos == z.sat and neg == z.sat:
    print('(C)')
elif pos == z.sat:
    print('(A)')
else:
    print('(B)')
