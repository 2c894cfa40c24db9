from z3 import *

Bell = DeclareSort('Bell')
labels = 'pre_fire marked listed melted sold cracked welded flat retuned'
pre_fire, marked, listed, melted, sold, cracked, welded, flat, retuned = (
    Function(label, Bell, BoolSort()) for label in labels.split())
agnes, john, b = Consts('great_agnes little_john b', Bell)

s = Solver()


def rule(condition, consequence):
    s.add(ForAll([b], Implies(condition, consequence)))


rule(pre_fire(b), marked(b))
rule(marked(b), listed(b))
rule(listed(b), And(Not(melted(b)), Not(sold(b))))
rule(cracked(b), Or(welded(b), melted(b)))
rule(And(welded(b), Not(retuned(b))), flat(b))
s.add(cracked(agnes), pre_fire(agnes))
s.add(sold(john), flat(john))

statement = Or(flat(agnes), pre_fire(john))
if s.check(Not(statement)) == unsat:
    print('(A)')
elif s.check(statement) == unsat:
    print('(B)')
else:
    print('(C)')
