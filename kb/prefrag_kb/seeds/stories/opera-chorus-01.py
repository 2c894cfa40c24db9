from z3 import *

Singer = DeclareSort('Singer')
mentor = Function('mentor', Singer, Singer)
InChorus = Function('InChorus', Singer, BoolSort())
Soloist = Function('Soloist', Singer, BoolSort())
SingsFromScore = Function('SingsFromScore', Singer, BoolSort())
LearnsByHeart = Function('LearnsByHeart', Singer, BoolSort())
Confident = Function('Confident', Singer, BoolSort())
Exhausted = Function('Exhausted', Singer, BoolSort())
GoesToParty = Function('GoesToParty', Singer, BoolSort())
anselm, rosalind, x = Consts('anselm rosalind x', Singer)

s = Solver()
s.add(ForAll([x], Implies(InChorus(x), Soloist(mentor(x)))))
s.add(ForAll([x], Implies(Soloist(x), Not(SingsFromScore(x)))))
s.add(ForAll([x], Implies(Not(SingsFromScore(mentor(x))), LearnsByHeart(x))))
s.add(ForAll([x], Implies(LearnsByHeart(x), Or(Confident(x), Exhausted(x)))))
s.add(ForAll([x], Implies(Exhausted(x), Not(GoesToParty(x)))))
s.add(InChorus(anselm), GoesToParty(anselm))
s.add(mentor(anselm) == rosalind)

goal = And(Soloist(rosalind), Confident(anselm))
if s.check(Not(goal)) == unsat:
    print('A) True')
elif s.check(goal) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
