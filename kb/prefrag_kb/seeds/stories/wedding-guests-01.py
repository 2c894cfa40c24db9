from z3 import *

Person = DeclareSort('Person')
bride, groom, fabio, petra = Consts('bride groom fabio petra', Person)
x, y = Consts('x y', Person)
invited = Function('invited', Person, Person, BoolSort())
knows = Function('knows', Person, Person, BoolSort())
related_to = Function('related_to', Person, Person, BoolSort())
behind_pillar = Function('behind_pillar', Person, BoolSort())
guest = Function('guest', Person, BoolSort())
in_photo = Function('in_photo', Person, BoolSort())

s = Solver()
s.add(Distinct(bride, groom, fabio, petra))
# the bride's invitees
s.add(ForAll([x], Implies(invited(bride, x), Or(knows(x, groom), related_to(x, bride)))))
# knowing is mutual
s.add(ForAll([x, y], Implies(knows(x, y), knows(y, x))))
# the groom's acquaintances can see
s.add(ForAll([x], Implies(knows(groom, x), Not(behind_pillar(x)))))
# relatives are photographed
s.add(ForAll([x], Implies(And(guest(x), related_to(x, bride)), in_photo(x))))
# Fabio and Petra
s.add(invited(bride, fabio), behind_pillar(fabio))
s.add(invited(bride, petra), in_photo(petra))
s.add(guest(fabio), guest(petra))

both_related = And(related_to(fabio, bride), related_to(petra, bride))
if s.check(Not(both_related)) == unsat:
    print('Answer: A')
elif s.check(both_related) == unsat:
    print('Answer: B')
else:
    print('Answer: C')
