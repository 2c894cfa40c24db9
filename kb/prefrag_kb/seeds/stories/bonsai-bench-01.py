from z3 import *

Grower = DeclareSort("Grower")
hana, otto, g = Consts("hana otto g", Grower)


def trait(name):
    return Function(name, Grower, BoolSort())


Wires = trait("Wires")
Overwaters = trait("Overwaters")
Repots = trait("Repots")
PrunesRoots = trait("PrunesRoots")
OwnsShears = trait("OwnsShears")
KeepsNotebook = trait("KeepsNotebook")
Junipers = trait("Junipers")
Maples = trait("Maples")


def exactly_one(a, b):
    return And(Or(a, b), Not(And(a, b)))


s = Solver()
s.add(Wires(hana))  # Hana wires branches.
s.add(Not(Overwaters(hana)))  # Hana does not overwater.
s.add(Overwaters(otto))  # Otto overwaters.
s.add(ForAll([g], Implies(Repots(g), exactly_one(Overwaters(g), PrunesRoots(g)))))  # spring repotters
s.add(Implies(Wires(hana), Repots(hana)))  # wiring -> repotting (Hana)
s.add(Implies(Wires(otto), Repots(otto)))  # wiring -> repotting (Otto)
s.add(Implies(PrunesRoots(hana), And(OwnsShears(hana), KeepsNotebook(hana))))
s.add(Implies(PrunesRoots(otto), And(OwnsShears(otto), KeepsNotebook(otto))))
s.add(Not(KeepsNotebook(otto)))  # Otto does not keep a notebook.
s.add(exactly_one(Junipers(hana), Maples(hana)))  # one kind of tree
s.add(ForAll([g], Implies(KeepsNotebook(g), Not(Maples(g)))))  # note-keepers show no maples

claim = Implies(OwnsShears(hana), Junipers(hana))
if s.check(Not(claim)) == unsat:
    print("(A)")
elif s.check(claim) == unsat:
    print("(B)")
else:
    print("(C)")
