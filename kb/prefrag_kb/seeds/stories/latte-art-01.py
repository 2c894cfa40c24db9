from z3 import *

Staff, (kenji, paloma) = EnumSort('Staff', ['kenji', 'paloma'])
Barista, WeighsDose, ConsistentShots, SteamsMilk, PoursRosettas, WorksTill, GetsTips = (
    Function(n, Staff, BoolSort())
    for n in ('Barista', 'WeighsDose', 'ConsistentShots', 'SteamsMilk', 'PoursRosettas', 'WorksTill', 'GetsTips'))
p = Const('p', Staff)

s = Solver()
# facts
s.add(WeighsDose(kenji))
s.add(SteamsMilk(paloma))
s.add(Barista(kenji), Barista(paloma))
s.add(Not(WorksTill(paloma)))
# general rules
s.add(ForAll([p], Implies(And(Barista(p), WeighsDose(p)), ConsistentShots(p))))
s.add(ForAll([p], Implies(PoursRosettas(p), GetsTips(p))))
# rules stated of each of the two
for who in (kenji, paloma):
    s.add(Implies(And(ConsistentShots(who), SteamsMilk(who)), PoursRosettas(who)))
    s.add(Xor(PoursRosettas(who), WorksTill(who)))

yes = s.check(GetsTips(kenji))
no = s.check(Not(GetsTips(kenji)))
if yes == sat and no == unsat:
    print('A')
elif yes == unsat and no == sat:
    print('B')
else:
    print('C')
