from z3 import *

Florist = DeclareSort('Florist')
Flower = DeclareSort('Flower')
Orders = Function('Orders', Florist, Flower, BoolSort())
WeddingWork = Function('WeddingWork', Florist, BoolSort())
StripsThorns = Function('StripsThorns', Florist, BoolSort())
WearsGloves = Function('WearsGloves', Florist, BoolSort())
Scratched = Function('Scratched', Florist, BoolSort())
Leilani, Hugo, f = Consts('Leilani Hugo f', Florist)
peonies, lilies, roses = Consts('peonies lilies roses', Flower)

s = Solver()
s.add(Distinct(peonies, lilies, roses))
s.add(Orders(Leilani, peonies))
s.add(Not(Orders(Leilani, lilies)))
s.add(Orders(Hugo, lilies))
s.add(Implies(WeddingWork(Leilani), Or(Orders(Leilani, lilies), Orders(Leilani, roses))))
s.add(Implies(WeddingWork(Hugo), Or(Orders(Hugo, lilies), Orders(Hugo, roses))))
s.add(ForAll(f, Implies(Orders(f, peonies), WeddingWork(f))))
s.add(ForAll(f, Implies(Orders(f, roses), And(StripsThorns(f), WearsGloves(f)))))
s.add(Not(WearsGloves(Hugo)))
s.add(Xor(WearsGloves(Leilani), Scratched(Leilani)))
s.add(Xor(WearsGloves(Hugo), Scratched(Hugo)))
s.add(Implies(Scratched(Hugo), Not(Orders(Hugo, peonies))))

one_scratched = Sum([If(Scratched(p), 1, 0) for p in (Leilani, Hugo)]) == 1
if s.check(Not(one_scratched)) == unsat:
    print('A) True')
elif s.check(one_scratched) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
