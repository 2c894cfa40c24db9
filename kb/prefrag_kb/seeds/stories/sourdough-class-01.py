from z3 import *

Student = DeclareSort('Student')
feeds = Function('feeds', Student, BoolSort())
rises = Function('rises', Student, BoolSort())
scores = Function('scores', Student, BoolSort())
forgets = Function('forgets', Student, BoolSort())
open_crumb = Function('open_crumb', Student, BoolSort())
repeats = Function('repeats', Student, BoolSort())
e, l, x = Consts('emeka liv x', Student)

facts = And(feeds(e), Not(feeds(l)), Not(forgets(e)), forgets(l))
rules = And(
    Implies(feeds(e), rises(e)),
    Implies(feeds(l), rises(l)),
    Xor(scores(e), forgets(e)),
    ForAll(x, Implies(And(scores(x), rises(x)), open_crumb(x))),
    Not(Exists(x, And(open_crumb(x), repeats(x)))),
    Implies(Not(open_crumb(l)), repeats(l)),
)

with_it, without_it = Solver(), Solver()
with_it.add(facts, rules, repeats(e))
without_it.add(facts, rules, Not(repeats(e)))

if without_it.check() == unsat:
    print('Answer: A')
elif with_it.check() == unsat:
    print('Answer: B')
else:
    print('Answer: C')
