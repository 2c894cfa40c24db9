from z3 import *

first_aiders = ["Abel", "Dara", "Kofi"]
others = ["Mina", "Pavel", "Rosa", "Tariq", "Zoe"]
workers = first_aiders + others
FRAMING, ROOFING = 1, 2
crew = {name: Int(f"crew_{name}") for name in workers}

solver = Solver()
for name in workers:
    solver.add(Or(crew[name] == FRAMING, crew[name] == ROOFING))

for c in (FRAMING, ROOFING):
    # two crews of four
    solver.add(Sum([If(crew[name] == c, 1, 0) for name in workers]) == 4)
    # 1. Each crew includes at least one first-aider.
    solver.add(Or([crew[name] == c for name in first_aiders]))
# 2. Mina and Pavel are on different crews.
solver.add(crew["Mina"] != crew["Pavel"])
# 3. Tariq is on the roofing crew only if Abel is also on it.
solver.add(Implies(crew["Tariq"] == ROOFING, crew["Abel"] == ROOFING))
# 4. If Zoe is on the same crew as Dara, Rosa is on the framing crew.
solver.add(Implies(crew["Zoe"] == crew["Dara"], crew["Rosa"] == FRAMING))
# 5. Rosa is on the same crew as Kofi.
solver.add(crew["Rosa"] == crew["Kofi"])

pairs = [("Abel", "Dara"), ("Dara", "Zoe"), ("Mina", "Tariq"), ("Abel", "Rosa"), ("Kofi", "Zoe")]
for letter, (a, b) in zip("ABCDE", pairs):
    solver.push()
    solver.add(crew[a] == crew[b])
    if solver.check() == unsat:
        print(f"{letter}) {a} and {b}")
    solver.pop()
