from z3 import *

Village = DeclareSort('Village')
ashby, brill, cotter, u, v = Consts('ashby brill cotter u v', Village)
upstream = Function('upstream', Village, Village, BoolSort())
downstream = Function('downstream', Village, Village, BoolSort())
tannery, drinks_river, well, buys_water, brewery = [
    Function(n, Village, BoolSort()) for n in ('tannery', 'drinks_river', 'well', 'buys_water', 'brewery')]

s = Solver()
s.add(ForAll([u, v], upstream(u, v) == downstream(v, u)))
s.add(ForAll([u, v], Implies(And(downstream(u, v), tannery(v)), Not(drinks_river(u)))))
s.add(ForAll([u], Implies(Not(drinks_river(u)), Or(well(u), buys_water(u)))))
s.add(upstream(ashby, brill), downstream(cotter, ashby))
s.add(tannery(ashby))
s.add(ForAll([u], Implies(buys_water(u), Not(brewery(u)))))
s.add(Or(brewery(brill), brewery(cotter)))


def satisfiable_with(f):
    other = Solver()
    other.add(s.assertions())
    other.add(f)
    return other.check() == sat


claim = Exists([u], And(well(u), brewery(u)))
verdict = {(True, False): 'A) True', (False, True): 'B) False', (True, True): 'C) Uncertain'}
print(verdict[satisfiable_with(claim), satisfiable_with(Not(claim))])
