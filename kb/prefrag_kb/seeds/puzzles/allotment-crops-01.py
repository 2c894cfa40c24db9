from z3 import *

Holder, (Imogen, Malik, Okoro, Tomas) = EnumSort("Holder", ["Imogen", "Malik", "Okoro", "Tomas"])
Crop, (garlic, leeks, peas, spinach) = EnumSort("Crop", ["garlic", "leeks", "peas", "spinach"])
holders = [Imogen, Malik, Okoro, Tomas]
crops = [garlic, leeks, peas, spinach]
grows = Function("grows", Holder, Crop, BoolSort())
h = Const("h", Holder)
c = Const("c", Crop)


def crop_count(holder):
    return Sum([If(grows(holder, crop), 1, 0) for crop in crops])


solver = Solver()
for holder in holders:
    solver.add(crop_count(holder) >= 1, crop_count(holder) <= 3)
# 1
solver.add(crop_count(Imogen) > crop_count(Malik))
# 2
solver.add(ForAll([c], Implies(grows(Tomas, c), Not(grows(Okoro, c)))))
# 3
solver.add(Sum([If(grows(holder, leeks), 1, 0) for holder in holders]) == 3)
# 4
solver.add(ForAll([h], Implies(grows(h, peas), Not(grows(h, spinach)))))
# 5
solver.add(grows(Malik, garlic), grows(Tomas, peas))
# 6
solver.add(crop_count(Okoro) == 2)
# 7
solver.add(Exists([h], grows(h, spinach)))

options = [grows(Imogen, spinach), grows(Okoro, garlic), grows(Tomas, garlic), grows(Malik, peas),
           crop_count(Tomas) == 1]
for i, option in enumerate(options):
    solver.push()
    solver.add(option)
    if solver.check() == unsat:
        print(f"({chr(65 + i)})")
    solver.pop()
