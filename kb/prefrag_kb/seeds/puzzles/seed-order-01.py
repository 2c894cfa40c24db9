from z3 import Bool, If, Implies, Not, And, Solver, Sum, sat

beans = ["Aquadulce", "Borlotti", "Cobra"]
squashes = ["Kabocha", "Lakota", "Marina"]
tomatoes = ["Roma", "Sungold", "Tigerella"]
varieties = beans + squashes + tomatoes
ordered = {v: Bool(v) for v in varieties}


def how_many(group):
    return Sum([If(ordered[v], 1, 0) for v in group])


solver = Solver()
solver.add(how_many(varieties) == 5)
for group in (beans, squashes, tomatoes):
    solver.add(how_many(group) >= 1)
solver.add(how_many(beans) > how_many(tomatoes))
solver.add(Not(And(ordered["Aquadulce"], ordered["Kabocha"])))
solver.add(Implies(ordered["Sungold"], ordered["Marina"]))
solver.add(ordered["Cobra"] == ordered["Tigerella"])
solver.add(Implies(Not(ordered["Lakota"]), ordered["Borlotti"]))

orders = {
    "A": ["Aquadulce", "Borlotti", "Kabocha", "Marina", "Roma"],
    "B": ["Aquadulce", "Borlotti", "Cobra", "Lakota", "Roma"],
    "C": ["Borlotti", "Cobra", "Kabocha", "Marina", "Tigerella"],
    "D": ["Borlotti", "Cobra", "Marina", "Sungold", "Tigerella"],
    "E": ["Borlotti", "Kabocha", "Lakota", "Marina", "Sungold"],
}
for letter, order in orders.items():
    solver.push()
    solver.add([ordered[v] == (v in order) for v in varieties])
    if solver.check() == sat:
        print(f"{letter}) {', '.join(order)}")
    solver.pop()
