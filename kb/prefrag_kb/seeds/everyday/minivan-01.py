from z3 import And, Distinct, Int, Not, Or, Solver, sat

family = ["Mum", "Dad", "Grandpa", "Effie", "Jonah", "Pip"]
FRONT, MIDDLE, BACK = 0, 1, 2
LEFT, RIGHT = 0, 1

row = {p: Int(f"row_{p}") for p in family}
side = {p: Int(f"side_{p}") for p in family}
seat = {p: 2 * row[p] + side[p] for p in family}

s = Solver()
for p in family:
    s.add(row[p] >= FRONT, row[p] <= BACK, side[p] >= LEFT, side[p] <= RIGHT)
s.add(Distinct(*seat.values()))

s.add(Or([And(row[p] == FRONT, side[p] == LEFT) for p in ("Mum", "Dad")]))  # driver
for kid in ("Effie", "Jonah", "Pip"):
    s.add(row[kid] != FRONT)
s.add(row["Grandpa"] != BACK)
s.add(row["Effie"] != row["Jonah"])
s.add(row["Pip"] == MIDDLE, side["Pip"] == RIGHT)
s.add(row["Dad"] == FRONT)  # carsick
s.add(Not(And(side["Jonah"] == side["Grandpa"], row["Jonah"] == row["Grandpa"] + 1)))

plans = []
while s.check() == sat:
    m = s.model()
    taken = {p: m.eval(seat[p]).as_long() for p in family}
    plans.append(sorted(family, key=taken.get))
    s.add(Or([seat[p] != taken[p] for p in family]))

for plan in sorted(plans):
    print(" | ".join(" ".join(plan[i:i + 2]) for i in (0, 2, 4)))
