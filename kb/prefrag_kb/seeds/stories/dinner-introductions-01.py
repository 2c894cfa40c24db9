from z3 import *

P = DeclareSort('Person')
introduces = Function('introduces', P, P, P, BoolSort())
acquainted = Function('acquainted', P, P, BoolSort())
guest, poet, banker, asked_for_loan, enjoys, generous = [
    Function(name, P, BoolSort()) for name in 'guest poet banker asked_for_loan enjoys generous'.split()]
hostess, thrale, a, b, c = Consts('hostess thrale a b c', P)


def dinner():
    s = Solver()
    s.add(ForAll([a, b, c], Implies(And(introduces(a, b, c), guest(b), guest(c)),
                                    And(acquainted(b, c), acquainted(c, b)))))
    s.add(ForAll([b], Implies(poet(b), ForAll([c], Implies(banker(c), introduces(hostess, b, c))))))
    s.add(ForAll([a], Implies(Or(poet(a), banker(a)), guest(a))))
    s.add(ForAll([a, b], Implies(And(banker(a), poet(b), acquainted(a, b)), asked_for_loan(a))))
    s.add(ForAll([a], Implies(And(asked_for_loan(a), Not(generous(a))), Not(enjoys(a)))))
    s.add(banker(thrale), enjoys(thrale))
    s.add(Exists([a], poet(a)))
    return s


if dinner().check(Not(generous(thrale))) == unsat:
    print('Answer: A')
elif dinner().check(generous(thrale)) == unsat:
    print('Answer: B')
else:
    print('Answer: C')
