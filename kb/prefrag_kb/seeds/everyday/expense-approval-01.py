from z3 import *

amount = Int("amount")
receipt, alcohol = Bools("receipt alcohol")
auto_approved, to_finance = Bools("auto_approved to_finance")

POLICY = {
    "4.1": And(amount >= 1, amount <= 10000),
    "4.2": Implies(And(amount <= 150, receipt), auto_approved),
    "4.3": Implies(alcohol, Not(auto_approved)),
    "4.4": Implies(amount > 1000, to_finance),
    "4.5": Implies(And(Not(receipt), amount > 25), to_finance),
    "4.6": Implies(to_finance, Not(auto_approved)),
}

CLAIMS = [
    ("dinner", [amount == 90, alcohol, receipt]),
    ("taxi", [amount == 40, Not(receipt), Not(alcohol)]),
    ("hotel", [amount == 150, receipt, Not(alcohol)]),
]

for name, facts in CLAIMS:
    solver = Solver()
    solver.add(*POLICY.values())
    solver.add(*facts)
    if solver.check() == sat:
        print(f"{name}: the rules can be followed")
    else:
        print(f"{name}: the rules contradict each other")
