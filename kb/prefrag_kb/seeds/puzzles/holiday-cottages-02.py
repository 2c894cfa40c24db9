from z3 import *

Family, families = EnumSort("Family", ["Evans", "Haddad", "Nolan", "Reid", "Sato"])
Evans, Haddad, Nolan, Reid, Sato = families
cottage = Function("cottage", Family, IntSort())
vacant = Int("vacant")

shared = [And(cottage(f) >= 1, cottage(f) <= 6, cottage(f) != vacant) for f in families]
shared.append(Distinct([cottage(f) for f in families]))
# the empty cottage is an inner one
shared.append(And(vacant >= 2, vacant <= 5))
# Haddads beside it
shared.append(Abs(cottage(Haddad) - vacant) == 1)
# Evanses and Reids apart
shared.append(Abs(cottage(Evans) - cottage(Reid)) != 1)
# Satos < Nolans < Reids
shared.append(And(cottage(Nolan) > cottage(Sato), cottage(Nolan) < cottage(Reid)))

old_rule = Or(cottage(Nolan) == 2, cottage(Nolan) == 4, cottage(Nolan) == 6)


def same_effect(new_rule):
    solver = Solver()
    solver.add(shared)
    solver.add(Not(old_rule == new_rule))
    return solver.check() == unsat


if same_effect(cottage(Sato) == 1):
    print("(A)")
if same_effect(Abs(cottage(Nolan) - cottage(Sato)) == 1):
    print("(B)")
if same_effect(cottage(Nolan) != 3):
    print("(C)")
if same_effect(And([cottage(f) > cottage(Nolan) for f in (Evans, Haddad, Reid)] + [cottage(Nolan) < vacant])):
    print("(D)")
if same_effect(Or(cottage(Reid) == 3, cottage(Reid) == 6)):
    print("(E)")
