from z3 import *

Alpaca = DeclareSort('Alpaca')
biscuit, clover, nutmeg, a = Consts('biscuit clover nutmeg a', Alpaca)
HT = Function('HT', Alpaca, BoolSort())  # halter-trained
HD = Function('HD', Alpaca, BoolSort())  # hums at dusk
GW = Function('GW', Alpaca, BoolSort())  # goes on walks
MV = Function('MV', Alpaca, BoolSort())  # meets visitors
SP = Function('SP', Alpaca, BoolSort())  # stays in the paddock
S = Function('S', Alpaca, BoolSort())  # spits

sol = Solver()
sol.add(HT(biscuit))
sol.add(Not(HT(clover)))
sol.add(HD(nutmeg))
sol.add(ForAll(a, Implies(HT(a), GW(a))))
sol.add(Implies(GW(biscuit), MV(biscuit)))
sol.add(Implies(GW(clover), MV(clover)))
sol.add(Xor(MV(clover), SP(clover)))
sol.add(Xor(MV(biscuit), SP(biscuit)))
sol.add(ForAll(a, Implies(S(a), SP(a))))
sol.add(Implies(HD(nutmeg), Not(S(nutmeg))))

if sol.check(SP(clover)) == unsat:
    print('B')
elif sol.check(Not(SP(clover))) == unsat:
    print('A')
else:
    print('C')
