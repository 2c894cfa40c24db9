from z3 import *

Dev = DeclareSort('Dev')
tariq, sunniva, milo, d = Consts('tariq sunniva milo d', Dev)
PRED = {}


def has(who, name):
    if name not in PRED:
        PRED[name] = Function(name, Dev, BoolSort())
    return PRED[name](who)


s = Solver()
s.add(has(tariq, 'writes_tests'))
s.add(has(sunniva, 'writes_tests'))
s.add(Not(has(tariq, 'pushes_fridays')))
s.add(Implies(Xor(has(tariq, 'writes_tests'), has(tariq, 'pairs')), has(tariq, 'pushes_fridays')))
s.add(Implies(Xor(has(sunniva, 'writes_tests'), has(sunniva, 'pairs')), has(sunniva, 'pushes_fridays')))
s.add(Not(has(sunniva, 'pairs')))
s.add(ForAll([d], Implies(has(d, 'pairs'), has(d, 'shares_knowledge'))))
s.add(ForAll([d], Implies(has(d, 'pushes_fridays'), has(d, 'carries_pager'))))
s.add(Implies(has(tariq, 'shares_knowledge'), Not(Or(has(tariq, 'bottleneck'), has(tariq, 'overworked')))))
s.add(Implies(has(sunniva, 'shares_knowledge'), Not(Or(has(sunniva, 'bottleneck'), has(sunniva, 'overworked')))))
s.add(has(sunniva, 'overworked'))
s.add(Or(has(tariq, 'bottleneck'), has(tariq, 'long_holidays')))
s.add(has(milo, 'long_holidays'))
s.add(Not(has(milo, 'writes_tests')))

goal = Implies(has(sunniva, 'carries_pager'), Not(has(tariq, 'long_holidays')))
if s.check(Not(goal)) == unsat:
    print('Answer: A')
elif s.check(goal) == unsat:
    print('Answer: B')
else:
    print('Answer: C')
