from z3 import *

Weaver, weavers = EnumSort("Weaver", ["Greta", "Hamid", "Ines", "Noor"])
Greta, Hamid, Ines, Noor = weavers
Fibre, fibres = EnumSort("Fibre", ["linen", "silk", "wool"])
linen, silk, wool = fibres
loom = Function("loom", Weaver, IntSort())
weaves = Function("weaves", Weaver, Fibre)
w, v = Consts("w v", Weaver)

facts = [
    ForAll([w], And(1 <= loom(w), loom(w) <= 4)),
    Distinct([loom(x) for x in weavers]),
    # Each of the three fibres is woven by at least one weaver.
    And([Or([weaves(x) == f for x in weavers]) for f in fibres]),
    # Weavers at adjacent looms never weave the same fibre.
    ForAll([w, v], Implies(loom(w) + 1 == loom(v), weaves(w) != weaves(v))),
    # Silk is not woven at either end of the line.
    ForAll([w], Implies(weaves(w) == silk, And(loom(w) != 1, loom(w) != 4))),
    # Hamid weaves wool, at a lower-numbered loom than Noor's.
    And(weaves(Hamid) == wool, loom(Hamid) < loom(Noor)),
    # Greta weaves the same fibre as Ines.
    weaves(Greta) == weaves(Ines),
    # Ines does not work at loom 1.
    loom(Ines) != 1,
]


def is_sat(option):
    solver = Solver()
    solver.add(facts)
    solver.add(option)
    return solver.check() == sat


if is_sat(loom(Ines) == 2): print("(A)")
if is_sat(loom(Greta) == 3): print("(B)")
if is_sat(weaves(Noor) == linen): print("(C)")
if is_sat(Exists([w], And(loom(w) == 4, weaves(w) == wool))): print("(D)")
if is_sat(weaves(Ines) == silk): print("(E)")
