from z3 import *

LANES = range(1, 8)
lane = {w: Int(w.lower()) for w in ["Maeve", "Noor", "Odile", "Priya", "Rosa", "Sunny"]}


def unused(n):
    return And([v != n for v in lane.values()])


def by_the_gap(w):
    return Or([And(unused(n), Or(lane[w] == n - 1, lane[w] == n + 1)) for n in LANES])


def neighbours(a, b):
    return Or(lane[a] == lane[b] + 1, lane[b] == lane[a] + 1)


def draw():
    s = Solver()
    for v in lane.values():
        s.add(1 <= v, v <= 7)
    s.add(Distinct(list(lane.values())))
    s.add(Not(unused(1)), Not(unused(7)))
    s.add(by_the_gap("Maeve"))
    s.add(lane["Odile"] * 2 == lane["Noor"])
    s.add(lane["Rosa"] > lane["Priya"])
    s.add(Or([lane["Sunny"] == n for n in (1, 3, 5, 7)]))
    s.add(Not(neighbours("Sunny", "Noor")))
    return s


options = [
    ("A", lane["Priya"] == 5),
    ("B", lane["Noor"] == 6),
    ("C", lane["Maeve"] == 3),
    ("D", lane["Rosa"] == 6),
    ("E", And(by_the_gap("Odile"), neighbours("Odile", "Noor"))),
]
for name, option in options:
    s = draw()
    s.add(lane["Sunny"] == 1)
    s.add(option)
    if s.check() == sat:
        print("Correct option:", name)
