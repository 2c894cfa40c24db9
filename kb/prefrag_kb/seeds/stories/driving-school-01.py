from z3 import *

Person = DeclareSort('Person')
age = Function('age', Person, IntSort())
learner = Function('learner', Person, BoolSort())
may_book = Function('may_book', Person, BoolSort())
passed_theory = Function('passed_theory', Person, BoolSort())
knows_distances = Function('knows_distances', Person, BoolSort())
on_track = Function('on_track', Person, BoolSort())
wears_bib = Function('wears_bib', Person, BoolSort())
tegan, bronwen, x = Consts('tegan bronwen x', Person)

s = Solver()
s.add(ForAll([x], Implies(And(learner(x), may_book(x)), And(age(x) >= 17, passed_theory(x)))))
s.add(ForAll([x], Implies(passed_theory(x), knows_distances(x))))
s.add(ForAll([x], Implies(And(learner(x), Not(may_book(x))), on_track(x))))
s.add(Not(Exists([x], And(on_track(x), Not(wears_bib(x))))))
s.add(learner(tegan), learner(bronwen))
s.add(age(tegan) == 16, age(bronwen) == age(tegan) + 2)
s.add(Not(wears_bib(bronwen)))

statement = Or(Not(wears_bib(tegan)), Not(knows_distances(bronwen)))
if s.check(Not(statement)) == unsat:
    print('(A) True')
elif s.check(statement) == unsat:
    print('(B) False')
else:
    print('(C) Uncertain')
