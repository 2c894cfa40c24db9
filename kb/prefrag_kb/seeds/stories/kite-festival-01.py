from z3 import *

Flyer = DeclareSort('Flyer')
Material, (bamboo, carbon) = EnumSort('Material', ['bamboo', 'carbon'])
Time, (dawn, dusk) = EnumSort('Time', ['dawn', 'dusk'])
BuildsBoxKites = Function('BuildsBoxKites', Flyer, BoolSort())
Uses = Function('Uses', Flyer, Material, BoolSort())
SoaksSpars = Function('SoaksSpars', Flyer, BoolSort())
FliesAt = Function('FliesAt', Flyer, Time, BoolSort())
TiesLantern = Function('TiesLantern', Flyer, BoolSort())
arjun, mei, x = Consts('arjun mei x', Flyer)

s = Solver()
# Arjun builds box kites, Mei doesn't
s.add(BuildsBoxKites(arjun), Not(BuildsBoxKites(mei)))
# box kites take one of the two materials
s.add(ForAll([x], Implies(BuildsBoxKites(x), Or(Uses(x, bamboo), Uses(x, carbon)))))
# bamboo has to be soaked
s.add(Implies(Uses(arjun, bamboo), SoaksSpars(arjun)))
s.add(Implies(Uses(mei, bamboo), SoaksSpars(mei)))
# who uses carbon
s.add(Not(Uses(arjun, carbon)), Uses(mei, carbon))
# soaking means exactly one of the two flying times
s.add(Implies(SoaksSpars(arjun), Xor(FliesAt(arjun, dawn), FliesAt(arjun, dusk))))
s.add(Implies(SoaksSpars(mei), Xor(FliesAt(mei, dawn), FliesAt(mei, dusk))))
# lanterns
s.add(ForAll([x], Implies(FliesAt(x, dusk), TiesLantern(x))))
s.add(TiesLantern(arjun), Not(TiesLantern(mei)))

h = Not(FliesAt(arjun, dawn))
if s.check(h) == sat:
    print('(C)' if s.check(Not(h)) == sat else '(A)')
else:
    print('(B)')
