from z3 import *

altos = ["Hana", "Iris", "Jo"]
tenors = ["Karl", "Leon", "Milo"]
place = {singer: Int(singer) for singer in altos + tenors}


def adjacent(a, b):
    return Abs(place[a] - place[b]) == 1


def alto_in(n):
    return Or([place[a] == n for a in altos])


solver = Solver()
solver.add(Distinct(list(place.values())))
solver.add([And(1 <= p, p <= 6) for p in place.values()])

# Each alto stands next to at least one tenor.
for a in altos:
    solver.add(Or([adjacent(a, t) for t in tenors]))
# The singers at the two ends of the row have the same voice type.
solver.add(alto_in(1) == alto_in(6))
# Hana stands somewhere between Karl and Leon.
solver.add(Or(And(place["Karl"] < place["Hana"], place["Hana"] < place["Leon"]),
              And(place["Leon"] < place["Hana"], place["Hana"] < place["Karl"])))
# Jo stands farther to the left than Milo.
solver.add(place["Jo"] < place["Milo"])
# Iris does not stand next to Karl.
solver.add(Not(adjacent("Iris", "Karl")))
# Leon is in place 2 or place 5.
solver.add(Or(place["Leon"] == 2, place["Leon"] == 5))


def is_sat(option):
    solver.push()
    solver.add(option)
    result = solver.check() == sat
    solver.pop()
    return result


if not is_sat(place["Milo"] == 3): print("(A)")
if not is_sat(place["Karl"] == 4): print("(B)")
if not is_sat(adjacent("Hana", "Milo")): print("(C)")
if not is_sat(adjacent("Leon", "Jo")): print("(D)")
if not is_sat(adjacent("Hana", "Iris")): print("(E)")
