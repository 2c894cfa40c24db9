from z3 import *

players = ["Asha", "Bea", "Carys", "Dee", "Elin", "Fola"]
# rank 1 is the tallest player
rank = {p: Int(f"rank_{p}") for p in players}


def taller(a, b):
    return rank[a] < rank[b]


s = Solver()
s.add([And(r >= 1, r <= len(players)) for r in rank.values()])
s.add(Distinct([rank[p] for p in players]))

# Carys is taller than Elin but shorter than Asha
s.add(taller("Carys", "Elin"), taller("Asha", "Carys"))
# Only one player is taller than Fola
s.add(rank["Fola"] == 2)
# Dee is the shortest
s.add(rank["Dee"] == len(players))
# Bea is shorter than Elin
s.add(taller("Elin", "Bea"))

for letter, p in {"A": "Asha", "B": "Bea", "C": "Carys", "D": "Elin", "E": "Fola"}.items():
    if s.check(rank[p] != 3) == unsat:
        print(f"{letter}) {p}")
