from z3 import *

Roof, (slate, tile) = EnumSort("Roof", ["slate", "tile"])
Colour, (blue, green, red) = EnumSort("Colour", ["blue", "green", "red"])
houses = [1, 2, 3, 4]
roof = {h: Const(f"roof{h}", Roof) for h in houses}
door = {h: Const(f"door{h}", Colour) for h in houses}

s = Solver()
for h in houses[:-1]:
    s.add(door[h] != door[h + 1])
for h in houses:
    s.add(Implies(door[h] == red, roof[h] == slate))
s.add(roof[1] != roof[4])
s.add(Sum([If(door[h] == green, 1, 0) for h in houses]) == 1)
s.add(roof[2] == tile)
s.add(door[4] != blue)
s.add(Sum([If(roof[h] == tile, 1, 0) for h in houses]) >= 2)

options = {"A": door[1] == red, "B": door[2] == blue, "C": roof[3] == tile, "D": door[3] == green, "E": roof[4] == tile}
impossible = [letter for letter, option in options.items() if s.check(option) == unsat]
print(f"Answer: {' '.join(impossible)}")
