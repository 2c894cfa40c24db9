from z3 import *

Dragon = Datatype('Dragon')
Dragon.declare('cinder')
Dragon.declare('ash')
Dragon = Dragon.create()
cinder, ash = Dragon.cinder, Dragon.ash
d = Const('d', Dragon)

passed = Function('passed', Dragon, BoolSort())
delivers = Function('delivers', Dragon, BoolSort())
patrols = Function('patrols', Dragon, BoolSort())
holds_flame = Function('holds_flame', Dragon, BoolSort())
naps = Function('naps', Dragon, BoolSort())

s = Solver()
s.add(passed(cinder))
s.add(Not(passed(ash)))
s.add(Implies(passed(cinder), Or(delivers(cinder), patrols(cinder))))
s.add(Implies(passed(ash), Or(delivers(ash), patrols(ash))))
s.add(ForAll([d], Implies(delivers(d), holds_flame(d))))
s.add(Not(holds_flame(cinder)))
s.add(holds_flame(ash))
s.add(Xor(patrols(cinder), naps(cinder)))
s.add(Xor(patrols(ash), naps(ash)))
s.add(ForAll([d], Implies(patrols(d), passed(d))))

same = naps(cinder) == naps(ash)
if s.check(Not(same)) == unsat:
    print('(A)')
elif s.check(same) == unsat:
    print('(B)')
else:
    print('(C)')
