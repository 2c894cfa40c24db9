import z3

names = ["Heron", "Kestrel", "Osprey", "Puffin"]
leaves = {name: z3.Int(name) for name in names}

solver = z3.Solver()
for position in leaves.values():
    solver.add(position >= 1, position <= 4)
solver.add(z3.Distinct(*leaves.values()))
solver.add(leaves["Heron"] < leaves["Osprey"])
solver.add(leaves["Kestrel"] < leaves["Osprey"])
solver.add(leaves["Puffin"] != 1)

claims = [
    leaves["Heron"] == 1,
    leaves["Kestrel"] == 1,
    leaves["Osprey"] == 4,
    leaves["Puffin"] == 2,
]
for letter, claim in zip("ABCD", claims):
    if solver.check(z3.Not(claim)) == z3.unsat:
        print(letter)
