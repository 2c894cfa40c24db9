from z3 import *

people = ["Imogen", "Malik", "Okoro", "Tomas"]
IMOGEN, MALIK, OKORO, TOMAS = range(4)
GARLIC, LEEKS, PEAS, SPINACH = range(4)

# x[p][c] is 1 when person p grows crop c
x = [[Int(f"x_{p}_{c}") for c in range(4)] for p in range(4)]

s = Solver()
for p in range(4):
    for c in range(4):
        s.add(Or(x[p][c] == 0, x[p][c] == 1))
    s.add(Sum(x[p]) >= 1, Sum(x[p]) <= 3)

s.add(Sum(x[IMOGEN]) > Sum(x[MALIK]))
for c in range(4):
    s.add(x[OKORO][c] + x[TOMAS][c] <= 1)
s.add(Sum([x[p][LEEKS] for p in range(4)]) == 3)
for p in range(4):
    s.add(x[p][PEAS] + x[p][SPINACH] <= 1)
s.add(x[MALIK][GARLIC] == 1)
s.add(x[TOMAS][PEAS] == 1)
s.add(Sum(x[OKORO]) == 2)
s.add(Sum([x[p][SPINACH] for p in range(4)]) >= 1)

possible = [people[p] for p in range(4) if s.check(x[p][SPINACH] == 1) == sat]

lists = {
    "A": ["Okoro"],
    "B": ["Imogen", "Okoro"],
    "C": ["Imogen", "Malik"],
    "D": ["Imogen", "Malik", "Okoro"],
    "E": ["Imogen", "Okoro", "Tomas"],
}
for letter in lists:
    if lists[letter] == possible:
        print("Answer:", letter)
