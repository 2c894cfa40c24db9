from z3 import *

U = DeclareSort('U')
ear, tunes, noisy, plugs, light, harm, pat = [
    Function(n, U, BoolSort()) for n in 'ear tunes noisy plugs light harm pat'.split()]
leo, x = Consts('leo x', U)

kb = And(
    ForAll(x, Implies(tunes(x), ear(x))),
    ForAll(x, Implies(And(ear(x), noisy(x)), plugs(x))),
    Exists(x, And(plugs(x), light(x))),
    noisy(leo),
    Or(tunes(leo), harm(leo)),
    ForAll(x, Implies(harm(x), pat(x))),
    Implies(pat(leo), ear(leo)),
)
q = And(plugs(leo), light(leo))


def valid(f):
    s = Solver()
    s.add(Not(f))
    return s.check() == unsat


if valid(Implies(kb, q)):
    print('A')
elif valid(Implies(kb, Not(q))):
    print('B')
else:
    print('C')
