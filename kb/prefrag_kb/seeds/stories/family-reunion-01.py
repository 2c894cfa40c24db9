from z3 import *

Human = DeclareSort('Human')
parent = Function('parent', Human, Human, BoolSort())  # parent(a, b): a is a parent of b
grandparent = Function('grandparent', Human, Human, BoolSort())
at_reunion = Function('at_reunion', Human, BoolSort())
top_table = Function('top_table', Human, BoolSort())
served_first = Function('served_first', Human, BoolSort())
makes_speech = Function('makes_speech', Human, BoolSort())
agnes, bertil, cleo, a, b, c = Consts('agnes bertil cleo a b c', Human)

axioms = [
    ForAll([a, b, c], Implies(And(parent(a, b), parent(b, c)), grandparent(a, c))),
    parent(agnes, bertil),
    parent(bertil, cleo),
    ForAll([a], Implies(And(Exists([c], grandparent(a, c)), at_reunion(a)), top_table(a))),
    ForAll([a], Implies(served_first(a), top_table(a))),
    at_reunion(agnes),
    at_reunion(bertil),
    ForAll([a], Not(parent(a, a))),
    ForAll([a, b], Implies(And(parent(a, b), top_table(a)), makes_speech(b))),
]


def entails(goal):
    s = Solver()
    for axiom in axioms:
        s.add(axiom)
    s.add(Not(goal))
    return s.check() == unsat


goal = And(makes_speech(bertil), served_first(agnes))
if entails(goal):
    print('(A) True')
elif entails(Not(goal)):
    print('(B) False')
else:
    print('(C) Uncertain')
