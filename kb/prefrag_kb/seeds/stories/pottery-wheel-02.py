from z3 import *

Potter = DeclareSort('Potter')
cosima, ansel, p = Consts('cosima ansel p', Potter)
mix = Function('mix', Potter, BoolSort())
mask = Function('mask', Potter, BoolSort())
lbl = Function('lbl', Potter, BoolSort())
wood = Function('wood', Potter, BoolSort())
gas = Function('gas', Potter, BoolSort())
up = Function('up', Potter, BoolSort())

KB = [mix(cosima), Not(mix(ansel))]
KB += [ForAll(p, Implies(mix(p), And(mask(p), lbl(p))))]
KB += [Xor(wood(w), gas(w)) for w in (cosima, ansel)]
KB += [Implies(lbl(w), Not(gas(w))) for w in (cosima, ansel)]
KB += [ForAll(p, Implies(wood(p), up(p)))]
KB += [Not(up(ansel))]

Q = Implies(gas(ansel), Not(up(cosima)))

s = Solver()
s.add(KB)
print('A' if s.check(Not(Q)) == unsat else 'B' if s.check(Q) == unsat else 'C')
