from z3 import *

Person = DeclareSort('Person')
Ansel, Briony, x = Consts('Ansel Briony x', Person)
centres_clay = Function('centres_clay', Person, BoolSort())
rushes_drying = Function('rushes_drying', Person, BoolSort())
throws_even_walls = Function('throws_even_walls', Person, BoolSort())
trims_foot = Function('trims_foot', Person, BoolSort())
makes_sturdy_bowls = Function('makes_sturdy_bowls', Person, BoolSort())
sells_at_fair = Function('sells_at_fair', Person, BoolSort())
teaches_beginners = Function('teaches_beginners', Person, BoolSort())

solver = Solver()
# Ansel centres the clay.
solver.add(centres_clay(Ansel))
# Ansel does not rush the drying.
solver.add(Not(rushes_drying(Ansel)))
# If Briony centres the clay, then she throws even walls.
solver.add(Implies(centres_clay(Briony), throws_even_walls(Briony)))
# Ansel either rushes the drying or trims the foot, but not both.
solver.add(Xor(rushes_drying(Ansel), trims_foot(Ansel)))
# If Ansel centres the clay, then he throws even walls.
solver.add(Implies(centres_clay(Ansel), throws_even_walls(Ansel)))
# Briony does not trim the foot.
solver.add(Not(trims_foot(Briony)))
# Anyone who throws even walls and trims the foot makes sturdy bowls.
solver.add(ForAll([x], Implies(And(throws_even_walls(x), trims_foot(x)), makes_sturdy_bowls(x))))
# Briony either rushes the drying or trims the foot, but not both.
solver.add(Xor(rushes_drying(Briony), trims_foot(Briony)))
# If Ansel makes sturdy bowls, then he either sells at the fair or teaches beginners.
solver.add(Implies(makes_sturdy_bowls(Ansel), Or(sells_at_fair(Ansel), teaches_beginners(Ansel))))
# Ansel does not teach beginners.
solver.add(Not(teaches_beginners(Ansel)))


def must_hold(f):
    solver.push()
    solver.add(Not(f))
    r = solver.check()
    solver.pop()
    return r == unsat


statement = sells_at_fair(Ansel)
if must_hold(statement):
    print('(A)')
elif must_hold(Not(statement)):
    print('(B)')
else:
    print('(C)')
