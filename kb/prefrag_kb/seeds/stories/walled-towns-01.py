from z3 import *

Place = DeclareSort('Place')
WalledTown = Function('WalledTown', Place, BoolSort())  # x is a walled town
In = Function('In', Place, Place, BoolSort())  # x lies in y
Grant = Function('Grant', Place, BoolSort())  # x receives a heritage grant
MayBuildTowers = Function('MayBuildTowers', Place, BoolSort())  # x may build tower blocks

brennick, tull, ostmark, valdria = Consts('brennick tull ostmark valdria', Place)
x, y, z = Consts('x y z', Place)

premises = []
# Brennick is a walled town in the province of Ostmark.
premises.append(And(WalledTown(brennick), In(brennick, ostmark)))
# Ostmark is in the republic of Valdria.
premises.append(In(ostmark, valdria))
# "In" is transitive.
premises.append(ForAll([x, y, z], Implies(And(In(x, y), In(y, z)), In(x, z))))
# Every walled town in Valdria receives a heritage grant.
premises.append(ForAll([x], Implies(And(WalledTown(x), In(x, valdria)), Grant(x))))
# Places that receive a heritage grant may not build tower blocks.
premises.append(ForAll([x], Implies(Grant(x), Not(MayBuildTowers(x)))))
# Either Brennick or Tull may build tower blocks.
premises.append(Or(MayBuildTowers(brennick), MayBuildTowers(tull)))
# Tull is also in Ostmark.
premises.append(In(tull, ostmark))

statement = WalledTown(tull)

s_true = Solver()
s_true.add(premises + [Not(statement)])
s_false = Solver()
s_false.add(premises + [statement])

if s_true.check() == unsat:
    print('(A)')
elif s_false.check() == unsat:
    print('(B)')
else:
    print('(C)')
