from z3 import *

Person = DeclareSort('Person')
x = Const('x', Person)
tomasz = Const('tomasz', Person)


def predicate(name):
    return Function(name, Person, BoolSort())


def all_are(kind, consequence):
    return ForAll([x], Implies(kind(x), consequence(x)))


def none_are(kind, other):
    return ForAll([x], Implies(kind(x), Not(other(x))))


night_shift = predicate('night_shift')
sleeps_mornings = predicate('sleeps_mornings')
school_run = predicate('school_run')
alder_parent = predicate('alder_parent')
pays_childminder = predicate('pays_childminder')
keeps_receipts = predicate('keeps_receipts')
claims_allowance = predicate('claims_allowance')

s = Solver()
s.add(all_are(night_shift, sleeps_mornings))
s.add(none_are(sleeps_mornings, school_run))
s.add(all_are(alder_parent, lambda p: Or(school_run(p), pays_childminder(p))))
s.add(all_are(pays_childminder, lambda p: And(keeps_receipts(p), claims_allowance(p))))
s.add(night_shift(tomasz) == alder_parent(tomasz))

statement = Implies(night_shift(tomasz), claims_allowance(tomasz))
if s.check(Not(statement)) == unsat:
    print('Answer: A')
elif s.check(statement) == unsat:
    print('Answer: B')
else:
    print('Answer: C')
