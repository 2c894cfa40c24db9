from z3 import *

hosts = ["Anouk", "Bashir", "Cleo", "Dmitri", "Esme", "Farid"]
hour = {h: Int(f"hour_{h}") for h in hosts}

solver = Solver()

# Shows begin on the hour from 5 to 10, one host each
for h in hosts:
    solver.add(hour[h] >= 5, hour[h] <= 10)
solver.add(Distinct([hour[h] for h in hosts]))

# Constraint 1: Bashir's show begins at least two hours after Anouk's
solver.add(hour["Bashir"] >= hour["Anouk"] + 2)
# Constraint 2: Neither Cleo nor Farid presents the 10 p.m. show
solver.add(And(hour["Cleo"] != 10, hour["Farid"] != 10))
# Constraint 3: Dmitri is on the air either immediately before or immediately after Esme
solver.add(Or(hour["Dmitri"] == hour["Esme"] - 1, hour["Dmitri"] == hour["Esme"] + 1))
# Constraint 4: If Cleo is on earlier than Anouk, then Esme presents the 9 p.m. show
solver.add(Implies(hour["Cleo"] < hour["Anouk"], hour["Esme"] == 9))
# Constraint 5: Farid's show begins no earlier than 7 p.m.
solver.add(hour["Farid"] >= 7)

timetables = {
    "A": ["Cleo", "Anouk", "Farid", "Dmitri", "Esme", "Bashir"],
    "B": ["Anouk", "Bashir", "Cleo", "Farid", "Dmitri", "Esme"],
    "C": ["Cleo", "Anouk", "Farid", "Esme", "Dmitri", "Bashir"],
    "D": ["Anouk", "Farid", "Cleo", "Bashir", "Esme", "Dmitri"],
    "E": ["Dmitri", "Esme", "Anouk", "Cleo", "Bashir", "Farid"],
}
for option, timetable in timetables.items():
    solver.push()
    for start, h in enumerate(timetable, start=5):
        solver.add(hour[h] == start)
    if solver.check() == sat:
        print(f"Option {option} is acceptable")
    solver.pop()
