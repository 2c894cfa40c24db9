from z3 import *

guests = ["Alvarez", "Brandt", "Dasgupta", "Fontaine", "Kowalski", "Lowe", "Moreau"]
floor = {g: Int(g) for g in guests}
LOWEST, HIGHEST = 1, 4

solver = Solver()
for g in guests:
    solver.add(floor[g] >= LOWEST, floor[g] <= HIGHEST)
for n in range(LOWEST, HIGHEST + 1):
    occupants = Sum([If(floor[g] == n, 1, 0) for g in guests])
    solver.add(Or(occupants == 1, occupants == 2))

# Kowalski has a floor to herself.
for g in guests:
    if g != "Kowalski":
        solver.add(floor[g] != floor["Kowalski"])
# Kowalski's floor is below Alvarez's but above Dasgupta's.
solver.add(floor["Kowalski"] < floor["Alvarez"], floor["Kowalski"] > floor["Dasgupta"])
# Brandt stays either one floor above or one floor below Fontaine.
solver.add(Or(floor["Brandt"] == floor["Fontaine"] + 1, floor["Brandt"] == floor["Fontaine"] - 1))
# Lowe stays neither on the top floor nor on Dasgupta's floor.
solver.add(floor["Lowe"] != HIGHEST, floor["Lowe"] != floor["Dasgupta"])
# If Moreau stays on the lowest floor, Fontaine stays on the highest.
solver.add(Implies(floor["Moreau"] == LOWEST, floor["Fontaine"] == HIGHEST))

matchings = {
    "A": [["Brandt", "Dasgupta"], ["Fontaine", "Moreau"], ["Kowalski"], ["Alvarez", "Lowe"]],
    "B": [["Dasgupta", "Moreau"], ["Kowalski"], ["Fontaine", "Lowe"], ["Alvarez", "Brandt"]],
    "C": [["Brandt", "Dasgupta"], ["Kowalski"], ["Fontaine", "Lowe"], ["Alvarez", "Moreau"]],
    "D": [["Fontaine", "Lowe"], ["Brandt", "Dasgupta"], ["Kowalski"], ["Alvarez", "Moreau"]],
    "E": [["Brandt", "Lowe"], ["Alvarez", "Fontaine"], ["Kowalski"], ["Dasgupta", "Moreau"]],
}
for letter, matching in matchings.items():
    solver.push()
    for n, names in enumerate(matching, start=1):
        for g in names:
            solver.add(floor[g] == n)
    if solver.check() == sat:
        print(letter)
    solver.pop()
