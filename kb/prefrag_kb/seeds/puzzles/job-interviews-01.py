from z3 import *

applicants = ["Quiroga", "Reyes", "Sato", "Tembo", "Ueda", "Vance", "Wolfe"]
slot = {a: Int(f"slot_{a}") for a in applicants}

solver = Solver()
solver.add(Distinct(list(slot.values())))
for a in applicants:
    solver.add(And(slot[a] >= 1, slot[a] <= 7))

# Reyes and Sato are both interviewed before Tembo
solver.add(slot["Reyes"] < slot["Tembo"])
solver.add(slot["Sato"] < slot["Tembo"])

# Ueda is interviewed after Quiroga but before Sato
solver.add(And(slot["Quiroga"] < slot["Ueda"], slot["Ueda"] < slot["Sato"]))

# Vance is interviewed before Ueda or after Tembo
solver.add(Or(slot["Vance"] < slot["Ueda"], slot["Vance"] > slot["Tembo"]))

# Wolfe is interviewed neither first nor last
solver.add(slot["Wolfe"] != 1, slot["Wolfe"] != 7)

# Reyes is interviewed after Wolfe
solver.add(slot["Reyes"] > slot["Wolfe"])

options = [("A", "Quiroga"), ("B", "Reyes"), ("C", "Sato"), ("D", "Vance"), ("E", "Tembo")]
for label, name in options:
    solver.push()
    solver.add(slot[name] == 3)
    if solver.check() == unsat:
        print(f"{label}) {name}")
    solver.pop()
