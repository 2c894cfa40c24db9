from z3 import *

Person = DeclareSort('Person')
Game = DeclareSort('Game')
AtCafe = Function('AtCafe', Game, BoolSort())
Regular = Function('Regular', Person, BoolSort())
Played = Function('Played', Person, Game, BoolSort())
KnowsRules = Function('KnowsRules', Person, Game, BoolSort())
MayVolunteer = Function('MayVolunteer', Person, BoolSort())
Banned = Function('Banned', Person, BoolSort())
OverturnedTable = Function('OverturnedTable', Person, BoolSort())
OnPayroll = Function('OnPayroll', Person, BoolSort())
odalys, kit, p = Consts('odalys kit p', Person)
g = Const('g', Game)

s = Solver()
# one game common to all regulars
s.add(Exists([g], And(AtCafe(g), ForAll([p], Implies(Regular(p), Played(p, g))))))
# playing teaches the rules
s.add(ForAll([p, g], Implies(Played(p, g), KnowsRules(p, g))))
# who may demonstrate
s.add(ForAll([p], Implies(And(Exists([g], And(AtCafe(g), KnowsRules(p, g))), Not(Banned(p))), MayVolunteer(p))))
# banned => overturned a table
s.add(ForAll([p], Implies(Banned(p), OverturnedTable(p))))
s.add(Not(Or(OverturnedTable(odalys), OverturnedTable(kit))))
s.add(Regular(odalys), Not(Regular(kit)))
# volunteers are not staff
s.add(ForAll([p], Implies(MayVolunteer(p), Not(OnPayroll(p)))))

stmt = Not(OnPayroll(odalys))
if s.check(Not(stmt)) == unsat:
    print('(A)')
elif s.check(stmt) == unsat:
    print('(B)')
else:
    print('(C)')
