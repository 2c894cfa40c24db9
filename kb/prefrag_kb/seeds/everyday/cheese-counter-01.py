from z3 import *

Cheese = DeclareSort("Cheese")
blue = Function("blue", Cheese, BoolSort())
strong = Function("strong", Cheese, BoolSort())
in_hamper = Function("in_hamper", Cheese, BoolSort())
local = Function("local", Cheese, BoolSort())
waxed = Function("waxed", Cheese, BoolSort())
c = Const("c", Cheese)

agreed = [
    ForAll([c], Implies(blue(c), strong(c))),
    ForAll([c], Implies(strong(c), Not(in_hamper(c)))),
    Exists([c], And(local(c), in_hamper(c))),
    ForAll([c], Implies(Not(local(c)), waxed(c))),
]


def follows(conclusion):
    s = Solver()
    s.add(agreed)
    s.add(Not(conclusion))
    return s.check() == unsat


print("Rafa is", "right" if follows(Exists([c], And(local(c), Not(blue(c))))) else "wrong")
print("Mina is", "right" if follows(ForAll([c], Implies(blue(c), waxed(c)))) else "wrong")
