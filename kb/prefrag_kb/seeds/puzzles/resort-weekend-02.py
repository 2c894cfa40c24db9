from z3 import And, Bool, Implies, Not, Or, PbEq, Solver, sat

names = ["bike", "cookery", "garden", "massage", "picnic", "tennis", "vineyard"]
on_sat = {n: Bool(f"{n}_saturday") for n in names}
on_sun = {n: Bool(f"{n}_sunday") for n in names}
books = {n: Or(on_sat[n], on_sun[n]) for n in names}


def same_day(a, b):
    return Or(And(on_sat[a], on_sat[b]), And(on_sun[a], on_sun[b]))


limits = [Not(And(on_sat[n], on_sun[n])) for n in names]  # nothing is repeated
limits += [PbEq([(day[n], 1) for n in names], 2) for day in (on_sat, on_sun)]
limits += [
    Not(on_sun["bike"]),
    Not(on_sat["vineyard"]),
    Implies(on_sat["cookery"], on_sun["garden"]),
    Implies(on_sun["cookery"], on_sat["garden"]),
    books["massage"] != books["picnic"],
    Implies(books["tennis"], same_day("tennis", "massage")),
    Or(books["vineyard"], books["bike"]),
]

options = {
    "A": on_sun["picnic"],
    "B": on_sat["cookery"],
    "C": And(books["bike"], books["vineyard"]),
    "D": same_day("massage", "garden"),
    "E": same_day("bike", "garden"),
}
for letter, option in options.items():
    solver = Solver()
    solver.add(*limits, books["tennis"], option)
    print(letter, "could be true:", solver.check() == sat)
