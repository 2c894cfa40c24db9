import z3

aldermen = ("Adeyemi", "Dunn", "Eriksen")
residents = ("Grant", "Hale", "Novak", "Ruiz", "Vance")
on = {name: z3.Bool(f"on_{name}") for name in aldermen + residents}
aldermen_serving = z3.Sum([z3.If(on[name], 1, 0) for name in aldermen])
residents_serving = z3.Sum([z3.If(on[name], 1, 0) for name in residents])

other_rules = [
    aldermen_serving + residents_serving == 4,
    z3.And(aldermen_serving >= 1, aldermen_serving < 3),
    z3.Implies(on["Dunn"], z3.Not(on["Grant"])),
    z3.Xor(on["Ruiz"], on["Vance"]),
    z3.Implies(z3.Not(on["Eriksen"]), z3.Not(on["Vance"])),
]
novak_rule = z3.Implies(on["Novak"], z3.And(on["Adeyemi"], on["Hale"]))


def entails(premise, conclusion):
    solver = z3.Solver()
    solver.add(other_rules)
    solver.add(premise, z3.Not(conclusion))
    return solver.check() == z3.unsat


candidates = {
    "A": z3.Implies(on["Novak"], on["Ruiz"]),
    "B": z3.Implies(on["Novak"], z3.Not(z3.Or(on["Dunn"], on["Eriksen"], on["Grant"]))),
    "C": z3.Implies(z3.And(on["Adeyemi"], on["Hale"]), on["Novak"]),
    "D": z3.Implies(on["Novak"], aldermen_serving == 1),
    "E": z3.Not(z3.And(on["Novak"], on["Eriksen"])),
}
for letter, rule in candidates.items():
    print(f"{letter}: {entails(novak_rule, rule) and entails(rule, novak_rule)}")
