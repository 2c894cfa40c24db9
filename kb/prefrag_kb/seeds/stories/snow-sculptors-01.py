from collections import namedtuple
from z3 import And, Bool, Implies, Not, Solver, Xor, sat

Sculptor = namedtuple("Sculptor", "packs stands saw spoon detail final")


def sculptor(name):
    return Sculptor(*(Bool(f"{name}_{field}") for field in Sculptor._fields))


aino, birk = sculptor("aino"), sculptor("birk")

s = Solver()
s.add(aino.packs)
s.add(Not(birk.packs))
s.add(Implies(aino.packs, aino.stands))
s.add(Implies(birk.packs, birk.stands))
s.add(Xor(aino.saw, aino.spoon))
s.add(Xor(birk.saw, birk.spoon))
s.add(*[Implies(p.spoon, p.detail) for p in (aino, birk)])
s.add(Not(birk.saw))
s.add(*[Implies(And(p.detail, p.stands), p.final) for p in (aino, birk)])

might = s.check(birk.final) == sat
might_not = s.check(Not(birk.final)) == sat
print("A:", might and not might_not)
print("B:", might_not and not might)
print("C:", might and might_not)
