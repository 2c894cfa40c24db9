import z3

PIECES = ["fugue", "gigue", "hymn", "lament", "march", "pavane", "toccata"]
at = {name: z3.Int(name) for name in PIECES}

kept = [
    z3.And([z3.And(v >= 1, v <= len(PIECES)) for v in at.values()]),
    z3.Distinct(*at.values()),
    z3.Or(at["toccata"] == 1, at["toccata"] == 7),  # toccata at one end
    z3.Abs(at["hymn"] - at["lament"]) == 2,  # one piece in between
    z3.Or(at["pavane"] == 1, at["pavane"] == at["gigue"] + 1),
    at["march"] < at["lament"],
    at["lament"] < at["gigue"],
]
dropped = z3.And(at["fugue"] < at["gigue"], at["fugue"] < at["march"])

may_precede = {"hymn", "pavane", "toccata"}
replacements = {
    "A": at["fugue"] < at["gigue"],
    "B": at["fugue"] == 2,
    "C": at["fugue"] + 1 == at["hymn"],
    "D": z3.And([at[x] > at["fugue"] for x in PIECES if x != "fugue" and x not in may_precede]),
    "E": z3.And(at["fugue"] < at["lament"], at["fugue"] < at["toccata"]),
}

for letter, replacement in replacements.items():
    # Same effect: no programme tells the two conditions apart.
    solver = z3.Solver()
    solver.add(kept)
    solver.add(z3.Xor(dropped, replacement))
    if solver.check() == z3.unsat:
        print(f"Answer: {letter}")
