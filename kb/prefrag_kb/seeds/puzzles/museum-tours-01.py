from z3 import *

Guide, (Marta, Nils, Oona) = EnumSort("Guide", ["Marta", "Nils", "Oona"])
collections = ["armour", "coins", "fossils", "glass", "textiles"]
start = {c: Int(f"start_{c}") for c in collections}
leader = {c: Const(f"leader_{c}", Guide) for c in collections}


def leads_at(guide, hour):
    return Or([And(start[c] == hour, leader[c] == guide) for c in collections])


s = Solver()
s.add(Distinct(*start.values()))
s.add([And(t >= 10, t <= 14) for t in start.values()])
# every guide leads at least one tour
for g in (Marta, Nils, Oona):
    s.add(Or([leader[c] == g for c in collections]))

# 1. No guide leads two tours in a row.
for a in collections:
    for b in collections:
        if a != b:
            s.add(Implies(start[b] == start[a] + 1, leader[a] != leader[b]))
# 2. Nils leads the fossils tour and no other.
s.add(leader["fossils"] == Nils)
s.add([leader[c] != Nils for c in collections if c != "fossils"])
# 3. The coins tour starts later than the glass tour, and the same guide leads both.
s.add(start["coins"] > start["glass"], leader["coins"] == leader["glass"])
# 4. Oona does not lead the 10:00 tour.
s.add(Not(leads_at(Oona, 10)))
# 5. The armour tour starts one hour after the fossils tour.
s.add(start["armour"] == start["fossils"] + 1)

# Oona leads exactly one tour
s.add(Sum([If(leader[c] == Oona, 1, 0) for c in collections]) == 1)

options = {
    "A": start["glass"] == 11,
    "B": leader["armour"] == Oona,
    "C": leader["coins"] == Marta,
    "D": leads_at(Oona, 13),
    "E": start["fossils"] == 13,
}
for letter, option in options.items():
    s.push()
    s.add(Not(option))
    if s.check() == unsat:
        print(f"Answer: {letter}")
    s.pop()
