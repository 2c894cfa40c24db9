from z3 import *

goods = ["bread", "cheese", "eggs", "fish", "honey", "olives"]
north = {g: Bool(f"{g}_north") for g in goods}
column = {g: Int(f"{g}_column") for g in goods}  # 1 = west, 3 = east


def pitch(g):
    return If(north[g], column[g], column[g] + 3)


def faces(a, b):
    return And(north[a] != north[b], column[a] == column[b])


def neighbours(a, b):
    return And(north[a] == north[b], Abs(column[a] - column[b]) == 1)


s = Solver()
s.add([And(column[g] >= 1, column[g] <= 3) for g in goods])
s.add(Distinct([pitch(g) for g in goods]))

# The fish stall neither faces nor neighbours the cheese stall.
s.add(Not(faces("fish", "cheese")), Not(neighbours("fish", "cheese")))
# The bread stall is on the north side.
s.add(north["bread"])
# The honey stall and the egg stall are on opposite sides of the lane.
s.add(Xor(north["honey"], north["eggs"]))
# The olive stall is farther east than the bread stall.
s.add(column["olives"] > column["bread"])
# The cheese stall has a middle pitch if the egg stall is on the south side.
s.add(Implies(Not(north["eggs"]), column["cheese"] == 2))

s.add(north["olives"])

options = {
    "A": pitch("bread") == 1,
    "B": pitch("honey") == 5,
    "C": pitch("fish") == 6,
    "D": faces("eggs", "honey"),
    "E": neighbours("olives", "bread"),
}
right = [letter for letter, option in options.items() if s.check(Not(option)) == unsat]
print(", ".join(right))
