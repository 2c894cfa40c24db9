from z3 import *

Pasture, (orchard, riverside) = EnumSort("Pasture", ["orchard", "riverside"])
goats = Consts("Bramble Clover Fern Hazel Juniper Moss Poppy", Pasture)
bramble, clover, fern, hazel, juniper, moss, poppy = goats


def herd_size(pasture):
    return Sum([If(goat == pasture, 1, 0) for goat in goats])


constraints = [
    herd_size(orchard) >= 3,
    herd_size(riverside) >= 2,
    bramble != hazel,
    Implies(clover == orchard, And(juniper == riverside, moss == riverside)),
    Implies(fern == riverside, bramble == riverside),
    Or(poppy == juniper, poppy == hazel),
]
supposition = clover == orchard

options = [
    ("A", herd_size(riverside) >= 3),
    ("B", herd_size(orchard) == 3),
    ("C", fern == orchard),
    ("D", bramble == riverside),
    ("E", poppy == hazel),
]
for label, claim in options:
    s = Solver()
    s.add(constraints)
    s.add(supposition, Not(claim))
    print(label, s.check() == unsat)
