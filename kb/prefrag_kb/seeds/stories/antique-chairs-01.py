from z3 import *

Item = DeclareSort('Item')
(Chair, InSale, Antique, Reproduction, HandCutJoints, FactoryMade, YellowTag, BeatsEstimate,
 CelebrityOwned) = [Function(n, Item, BoolSort()) for n in (
     'Chair', 'InSale', 'Antique', 'Reproduction', 'HandCutJoints', 'FactoryMade', 'YellowTag',
     'BeatsEstimate', 'CelebrityOwned')]
lot14, i = Consts('lot14 i', Item)

s = Solver()
# 1. Every chair in the Pemberton sale is either a genuine antique or a reproduction, and none is both.
s.add(ForAll([i], Implies(And(Chair(i), InSale(i)), Xor(Antique(i), Reproduction(i)))))
# 2. Genuine antiques have hand-cut joints.
s.add(ForAll([i], Implies(Antique(i), HandCutJoints(i))))
# 3. Furniture with hand-cut joints was not made in a factory.
s.add(ForAll([i], Implies(HandCutJoints(i), Not(FactoryMade(i)))))
# 4. All reproductions in the sale carry a yellow tag.
s.add(ForAll([i], Implies(And(Reproduction(i), InSale(i)), YellowTag(i))))
# 5. Nothing that carries a yellow tag fetches more than its estimate,
#    unless a celebrity once owned it.
s.add(ForAll([i], Implies(And(YellowTag(i), Not(CelebrityOwned(i))), Not(BeatsEstimate(i)))))
# 6. Lot 14 is a chair in the sale that was made in a factory and fetched more than its estimate.
s.add(Chair(lot14), InSale(lot14), FactoryMade(lot14), BeatsEstimate(lot14))


def check_conclusion(solver, conclusion):
    if solver.check(Not(conclusion)) == unsat:
        return 'A'
    if solver.check(conclusion) == unsat:
        return 'B'
    return 'C'


print('(' + check_conclusion(s, And(Not(YellowTag(lot14)), Not(CelebrityOwned(lot14)))) + ')')
