from z3 import *

Hunter, hunters = EnumSort('Hunter', ['Quill', 'Sabra', 'Thorne'])
Quill, Sabra, Thorne = hunters
h = Const('h', Hunter)
det = Function('owns_detector', Hunter, BoolSort())
omap = Function('owns_map', Hunter, BoolSort())
srch = Function('searches_meadow', Hunter, BoolSort())
coins = Function('finds_coins', Hunter, BoolSort())
nails = Function('finds_nails', Hunter, BoolSort())
tells = Function('tells_farmer', Hunter, BoolSort())
quiet = Function('keeps_quiet', Hunter, BoolSort())

s = Solver()
s.add(det(Quill), omap(Sabra), Not(det(Thorne)))
s.add(ForAll([h], Implies(Or(det(h), omap(h)), srch(h))))
for who in hunters:
    s.add(Implies(srch(who), Or(coins(who), nails(who))))
s.add(Not(nails(Quill)), nails(Thorne))
s.add(ForAll([h], Implies(coins(h), tells(h))))
for who in [Sabra, Quill]:
    s.add(Xor(tells(who), quiet(who)))
s.add(Implies(quiet(Thorne), Not(omap(Thorne))))


def check(f):
    s.push()
    s.add(f)
    ok = s.check() == sat
    s.pop()
    return ok


q = And(Not(quiet(Quill)), Not(quiet(Sabra)))
if check(q) and check(Not(q)):
    print('(C)')
elif check(q):
    print('(A)')
else:
    print('(B)')
