from z3 import *

wooden, copper, leather = ["F", "G", "H"], ["P", "Q"], ["X", "Y"]
masks = wooden + copper + leather
pos = {m: Int("pos_%s" % m) for m in masks}

s = Solver()
s.add(Distinct([pos[m] for m in masks]))
for m in masks:
    s.add(pos[m] >= 1, pos[m] <= 7)

# No wooden mask hangs next to another wooden mask.
for m in wooden:
    for n in wooden:
        if m != n:
            s.add(pos[m] + 1 != pos[n])

# The two copper masks hang side by side.
s.add(Abs(pos["P"] - pos["Q"]) == 1)

# G is somewhere to the left of both leather masks.
for m in leather:
    s.add(pos["G"] < pos[m])

# Position 7 is not occupied by a leather mask.
for m in leather:
    s.add(pos[m] != 7)

# X is adjacent to H.
s.add(Abs(pos["X"] - pos["H"]) == 1)

displays = {"A": "GFXHYPQ", "B": "GPFQYXH", "C": "FYGXHPQ", "D": "GPQFXHY", "E": "GYFXHPQ"}
for letter, row in displays.items():
    if s.check([pos[m] == i for i, m in enumerate(row, 1)]) == sat:
        print("Answer: %s" % letter)
