from z3 import *

Person = DeclareSort('Person')
at_ball = Function('at_ball', Person, BoolSort())
fox_mask = Function('fox_mask', Person, BoolSort())
danced_with_duchess = Function('danced_with_duchess', Person, BoolSort())
left_handed = Function('left_handed', Person, BoolSort())
stayed = Function('stayed', Person, BoolSort())
# Two descriptions, which may well pick out one person: no Distinct here.
gardener, author = Consts('gardener author', Person)
x, y = Consts('x y', Person)

s = Solver()
s.add(Exists([x], And(at_ball(x), fox_mask(x),
                      ForAll([y], Implies(And(at_ball(y), fox_mask(y)), y == x)))))
s.add(ForAll([x], Implies(fox_mask(x), danced_with_duchess(x))))
s.add(at_ball(gardener), fox_mask(gardener))
s.add(at_ball(author), fox_mask(author))
s.add(left_handed(author))
s.add(ForAll([x], Implies(And(left_handed(x), danced_with_duchess(x)), Not(stayed(x)))))

if s.check(stayed(gardener)) == unsat:
    print('Answer: A')
elif s.check(Not(stayed(gardener))) == unsat:
    print('Answer: B')
else:
    print('Answer: C')
