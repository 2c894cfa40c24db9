from z3 import *

Knight, (bors, isaut) = EnumSort('Knight', ['Bors', 'Isaut'])
Lord, (king, duke) = EnumSort('Lord', ['king', 'duke'])
red_shield = Function('red_shield', Knight, BoolSort())
rides_for = Function('rides_for', Knight, Lord, BoolSort())
by_river = Function('by_river', Knight, BoolSort())
on_hill = Function('on_hill', Knight, BoolSort())
pays_fee = Function('pays_fee', Knight, BoolSort())
jousts_first = Function('jousts_first', Knight, BoolSort())


def each_knight(rule):
    return And(rule(bors), rule(isaut))


s = Solver()
s.add(red_shield(bors), Not(red_shield(isaut)))
s.add(each_knight(lambda k: Implies(red_shield(k), Or(rides_for(k, king), rides_for(k, duke)))))
s.add(each_knight(lambda k: Implies(rides_for(k, duke), by_river(k))))
s.add(Xor(by_river(bors), on_hill(bors)))
s.add(on_hill(bors), by_river(isaut))
s.add(each_knight(lambda k: Implies(rides_for(k, king), Not(pays_fee(k)))))
s.add(each_knight(lambda k: Implies(Not(pays_fee(k)), jousts_first(k))))

if s.check(Not(jousts_first(bors))) == unsat:
    print('(A) True')
elif s.check(jousts_first(bors)) == unsat:
    print('(B) False')
else:
    print('(C) Uncertain')
