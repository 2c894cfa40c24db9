import z3

services = ["auth", "billing", "cache", "gateway", "mail", "search"]
needs = [2, 6, 4, 2, 4, 8]
hosts = {"Xenon": 8, "Yarrow": 10, "Zephyr": 12}
runs = {(svc, h): z3.Bool(f"{svc}@{h}") for svc in services for h in hosts}

solver = z3.Solver()
for svc in services:
    solver.add(z3.PbEq([(runs[svc, h], 1) for h in hosts], 1))
for h, total in hosts.items():
    solver.add(z3.PbLe([(runs[svc, h], gb) for svc, gb in zip(services, needs)], total))

# anti-affinity
for left, right in [("auth", "gateway"), ("cache", "search")]:
    for h in hosts:
        solver.add(z3.Not(z3.And(runs[left, h], runs[right, h])))

solver.add(z3.Implies(runs["billing", "Xenon"], runs["mail", "Zephyr"]))
solver.add(z3.Not(runs["gateway", "Zephyr"]))

options = {
    "A": ("auth", "billing"),
    "B": ("auth", "search"),
    "C": ("billing", "cache"),
    "D": ("cache", "mail"),
    "E": ("auth", "mail"),
}
for letter, pair in options.items():
    if solver.check([runs[svc, "Yarrow"] for svc in pair]) == z3.unsat:
        print(f"({letter})")
