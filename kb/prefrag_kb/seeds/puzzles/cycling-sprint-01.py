from itertools import combinations
from z3 import *

team = {"Abara": "Red", "Brandt": "Red", "Costa": "Green", "Duval": "Green", "Eklund": "White", "Fujita": "White"}
place = {rider: Int("place_" + rider) for rider in team}

s = Solver()
s.add(Distinct([place[r] for r in team]))
s.add([And(place[r] > 0, place[r] < 7) for r in team])

for a, b in combinations(team, 2):
    if team[a] == team[b]:
        s.add(Abs(place[a] - place[b]) != 1)  # teammates never come in one after the other

for rider, colour in team.items():
    if colour == "Green":
        s.add(place[rider] < place["Fujita"])
    if colour == "White":
        s.add(place[rider] != 1)

s.add(place["Brandt"] == place["Costa"] + 3)
s.add(place["Abara"] != 6)

statements = {
    "A": place["Duval"] == 1,
    "B": place["Eklund"] == 2,
    "C": place["Fujita"] == 4,
    "D": place["Brandt"] == 6,
    "E": place["Abara"] < place["Costa"],
}
for key, statement in statements.items():
    must_be_false = s.check(statement) == unsat
    print(f"{key}: {must_be_false}")
