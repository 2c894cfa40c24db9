from z3 import Bool, Implies, Not, Or, Solver, Xor, sat

greta_damsons, ivo_damsons = Bool('greta_damsons'), Bool('ivo_damsons')
greta_quinces, ivo_quinces = Bool('greta_quinces'), Bool('ivo_quinces')
greta_jam, ivo_jam = Bool('greta_jam'), Bool('ivo_jam')
greta_gin, ivo_gin = Bool('greta_gin'), Bool('ivo_gin')
greta_jars, ivo_jars = Bool('greta_jars'), Bool('ivo_jars')
greta_bottles, ivo_bottles = Bool('greta_bottles'), Bool('ivo_bottles')
greta_pantry, ivo_pantry = Bool('greta_pantry'), Bool('ivo_pantry')
greta_show, ivo_show = Bool('greta_show'), Bool('ivo_show')

solver = Solver()
# Greta picks damsons.
solver.add(greta_damsons)
# Ivo picks quinces.
solver.add(ivo_quinces)
# If Greta picks damsons, then she either makes jam or makes gin, but not both.
solver.add(Implies(greta_damsons, Xor(greta_jam, greta_gin)))
# If Ivo picks damsons, then he either makes jam or makes gin, but not both.
solver.add(Implies(ivo_damsons, Xor(ivo_jam, ivo_gin)))
# Everyone who makes jam sterilises jars.
solver.add(Implies(greta_jam, greta_jars), Implies(ivo_jam, ivo_jars))
# Everyone who makes gin saves bottles.
solver.add(Implies(greta_gin, greta_bottles), Implies(ivo_gin, ivo_bottles))
# Ivo does not save bottles.
solver.add(Not(ivo_bottles))
# If Greta sterilises jars or saves bottles, then she has a full pantry.
solver.add(Implies(Or(greta_jars, greta_bottles), greta_pantry))
# If Ivo has a full pantry, then he enters the show.
solver.add(Implies(ivo_pantry, ivo_show))
# Greta does not pick quinces.
solver.add(Not(greta_quinces))

may_enter = solver.check(greta_show) == sat
may_stay_out = solver.check(Not(greta_show)) == sat
if may_enter and not may_stay_out:
    print('(A)')
elif may_stay_out and not may_enter:
    print('(B)')
else:
    print('(C)')
