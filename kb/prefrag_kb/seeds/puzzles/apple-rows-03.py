import z3

TREES = ["Ashmead", "Blenheim", "Cox", "Discovery", "Egremont", "Fiesta", "Gala"]
row = {tree: z3.Int(f"row_{tree}") for tree in TREES}


def planting_rules():
    rules = [z3.And(row[tree] >= 1, row[tree] <= 3) for tree in TREES]
    rules += [z3.AtLeast(*[row[tree] == r for tree in TREES], 2) for r in (1, 2, 3)]
    rules.append(row["Blenheim"] < row["Ashmead"])
    rules.append(row["Cox"] == row["Fiesta"])
    rules += [row["Discovery"] != row[other] for other in ("Egremont", "Ashmead")]
    rules.append(z3.Implies(z3.Not(row["Egremont"] == 3), row["Gala"] == 1))
    rules.append(row["Cox"] != 3)
    return rules


def determines_everything(fact):
    """True when exactly one planting agrees with the fact."""
    solver = z3.Solver()
    solver.add(*planting_rules(), fact)
    if solver.check() != z3.sat:
        return False
    model = solver.model()
    solver.add(z3.Or([v != model[v] for v in row.values()]))
    return solver.check() == z3.unsat


options = {
    "A": row["Gala"] == 3,
    "B": row["Blenheim"] == 2,
    "C": row["Cox"] == 1,
    "D": row["Discovery"] == 1,
    "E": row["Ashmead"] == 2,
}
for letter, fact in options.items():
    if determines_everything(fact):
        print(f"Answer: {letter}")
