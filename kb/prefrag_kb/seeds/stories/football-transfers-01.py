from z3 import *

Player = DeclareSort('Player')
Club = DeclareSort('Club')

PlaysFor = Function('PlaysFor', Player, Club, BoolSort())
PaidBy = Function('PaidBy', Player, Club, BoolSort())
OnLoan = Function('OnLoan', Player, Club, Club, BoolSort())  # player, from, to
FirstDivision = Function('FirstDivision', Club, BoolSort())
Bankrupt = Function('Bankrupt', Club, BoolSort())
Professional = Function('Professional', Player, BoolSort())
Content = Function('Content', Player, BoolSort())
SeeksAgent = Function('SeeksAgent', Player, BoolSort())

idris, p = Consts('idris p', Player)
millbrook, castleton, c1, c2 = Consts('millbrook castleton c1 c2', Club)

base = [
    ForAll([p, c1], Implies(And(PlaysFor(p, c1), FirstDivision(c1)), Professional(p))),
    ForAll([p, c1, c2], Implies(OnLoan(p, c1, c2), And(PlaysFor(p, c2), PaidBy(p, c1)))),
    ForAll([p, c1], Implies(And(PaidBy(p, c1), Bankrupt(c1)), Not(Content(p)))),
    OnLoan(idris, millbrook, castleton),
    FirstDivision(castleton),
    Bankrupt(millbrook),
    ForAll([p], Implies(Professional(p), Or(Content(p), SeeksAgent(p)))),
]
statement = Not(Exists([p], And(PlaysFor(p, castleton), SeeksAgent(p))))


def run(formulas):
    s = Solver()
    s.add(formulas)
    return s.check()


is_true_ = run(base + [Not(statement)]) == unsat
is_false_ = run(base + [statement]) == unsat
print('A) True:', is_true_)
print('B) False:', is_false_)
print('C) Uncertain:', not is_true_ and not is_false_)
