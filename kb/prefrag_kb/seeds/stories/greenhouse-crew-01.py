from z3 import *

Person = DeclareSort('Person')
Marisol, Fenn, Oriel = Consts('Marisol Fenn Oriel', Person)
x = Const('x', Person)

skips_watering = Function('skips_watering', Person, BoolSort())
checks_thermometer = Function('checks_thermometer', Person, BoolSort())
opens_vents = Function('opens_vents', Person, BoolSort())
draws_shades = Function('draws_shades', Person, BoolSort())
keeps_cool = Function('keeps_cool', Person, BoolSort())
mists_ferns = Function('mists_ferns', Person, BoolSort())
healthy_seedlings = Function('healthy_seedlings', Person, BoolSort())
wins_ribbon = Function('wins_ribbon', Person, BoolSort())
supplies_market = Function('supplies_market', Person, BoolSort())

s = Solver()
s.add(Not(skips_watering(Marisol)))
s.add(checks_thermometer(Fenn))
s.add(Implies(Or(opens_vents(Fenn), draws_shades(Fenn)), keeps_cool(Fenn)))
s.add(checks_thermometer(Marisol))
s.add(Xor(skips_watering(Marisol), mists_ferns(Marisol)))
s.add(Not(draws_shades(Oriel)))
s.add(Implies(checks_thermometer(Marisol), Xor(opens_vents(Marisol), draws_shades(Marisol))))
s.add(Implies(Or(opens_vents(Marisol), draws_shades(Marisol)), keeps_cool(Marisol)))
s.add(Xor(skips_watering(Oriel), mists_ferns(Oriel)))
s.add(ForAll([x], Implies(And(keeps_cool(x), mists_ferns(x)), healthy_seedlings(x))))
s.add(Implies(checks_thermometer(Oriel), Xor(opens_vents(Oriel), draws_shades(Oriel))))
s.add(skips_watering(Fenn))
s.add(Implies(healthy_seedlings(Marisol), Or(wins_ribbon(Marisol), supplies_market(Marisol))))
s.add(Not(wins_ribbon(Marisol)))
s.add(wins_ribbon(Oriel))


def is_unsat(extra):
    s.push()
    s.add(extra)
    res = s.check()
    s.pop()
    return res == unsat


if is_unsat(Not(supplies_market(Marisol))):
    print('(A)')
elif is_unsat(supplies_market(Marisol)):
    print('(B)')
else:
    print('(C)')
