from z3 import And, Bool, Distinct, Implies, Int, Not, Or, PbEq, Solver, sat

BANDS = ("Indigo", "Juniper", "Kestrel", "Lantern", "Mosaic", "Nomad")
SETS = range(1, 7)

when = {band: Int(band) for band in BANDS}
unplugged = {n: Bool(f"set{n}_acoustic") for n in SETS}  # False means electric

s = Solver()
s.add(Distinct(*when.values()))
s.add(*[And(1 <= w, w <= 6) for w in when.values()])

# two acoustic sets, kept apart
s.add(PbEq([(unplugged[n], 1) for n in SETS], 2))
for n in range(1, 6):
    s.add(Not(And(unplugged[n], unplugged[n + 1])))
# electric finish
s.add(Not(unplugged[6]))
# Kestrel: acoustic, later than Mosaic
for n in SETS:
    s.add(Implies(when["Kestrel"] == n, unplugged[n]))
s.add(when["Mosaic"] < when["Kestrel"])
# Indigo hands over to Nomad
s.add(when["Indigo"] + 1 == when["Nomad"])
# nothing acoustic ahead of Juniper
for n in SETS:
    s.add(Implies(n < when["Juniper"], Not(unplugged[n])))
# Lantern is 3rd or 6th
s.add(Or(when["Lantern"] == 3, when["Lantern"] == 6))

openers = {band for band in BANDS if s.check(when[band] == 1) == sat}

lists = {
    "A": {"Juniper", "Mosaic"},
    "B": {"Indigo", "Juniper", "Mosaic"},
    "C": {"Indigo", "Juniper", "Kestrel"},
    "D": {"Indigo", "Juniper", "Mosaic", "Nomad"},
    "E": {"Indigo", "Juniper", "Kestrel", "Mosaic"},
}
for letter, listed in lists.items():
    if listed == openers:
        print("Answer:", letter)
