from z3 import *

R = DeclareSort('Robot')
u7, u9, r = Consts('unit_seven unit_nine r', R)
chg = Function('charged', R, BoolSort())
chop = Function('chops_onions', R, BoolSort())
stir = Function('stirs_soup', R, BoolSort())
wipe = Function('wipes_blade', R, BoolSort())
guard = Function('splash_guard', R, BoolSort())
insp = Function('passes_inspection', R, BoolSort())
rec = Function('recalled', R, BoolSort())

s = Solver()
s.add(chg(u7), Not(chg(u9)))
s.add(ForAll(r, Implies(chg(r), Or(chop(r), stir(r)))))
s.add(Implies(chop(u7), wipe(u7)))
s.add(Implies(chop(u9), wipe(u9)))
s.add(Implies(stir(u7), guard(u7)))
s.add(guard(u9))
s.add(ForAll(r, Implies(Or(wipe(r), guard(r)), insp(r))))
s.add(insp(u7) != rec(u7))

q = And(guard(u7), Not(rec(u7)))
t, f = s.check(Not(q)) == unsat, s.check(q) == unsat
for letter, ok in zip('ABC', (t, f, not (t or f))):
    if ok:
        print(letter)
