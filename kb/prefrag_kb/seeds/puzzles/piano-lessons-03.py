import z3

PUPILS = ["Tariq", "Uma", "Vera", "Wen", "Yusuf", "Zoe"]
DAYS = ["Mon", "Tue", "Wed", "Thu"]
comes = {(p, d): z3.Bool(f"{p}_{d}") for p in PUPILS for d in DAYS}
NEXT = list(zip(DAYS, DAYS[1:]))


def together(p, q):
    return z3.Or([z3.And(comes[p, d], comes[q, d]) for d in DAYS])


def earlier(p, q):
    return z3.Or([z3.And(comes[p, d], comes[q, e]) for i, d in enumerate(DAYS) for e in DAYS[i + 1:]])


def day_after(p, q):
    return z3.Or([z3.And(comes[q, d], comes[p, e]) for d, e in NEXT])


solver = z3.Solver()
for p in PUPILS:  # one lesson each
    solver.add(z3.PbEq([(comes[p, d], 1) for d in DAYS], 1))
for d in DAYS:  # one or two pupils a day
    solver.add(z3.AtLeast(*[comes[p, d] for p in PUPILS], 1))
    solver.add(z3.AtMost(*[comes[p, d] for p in PUPILS], 2))

solver.add(together("Tariq", "Zoe"))
solver.add(earlier("Uma", "Vera"))
solver.add(z3.Not(comes["Wen", "Mon"]), z3.Not(comes["Wen", "Wed"]))
solver.add(z3.Not(day_after("Yusuf", "Wen")), z3.Not(day_after("Wen", "Yusuf")))
solver.add(z3.Implies(comes["Vera", "Thu"], comes["Tariq", "Mon"]))

# Yusuf has his day to himself.
solver.add([z3.Not(together("Yusuf", p)) for p in PUPILS if p != "Yusuf"])

options = {
    "A": z3.And(comes["Uma", "Mon"], comes["Vera", "Wed"]),
    "B": together("Wen", "Vera"),
    "C": comes["Tariq", "Wed"],
    "D": earlier("Wen", "Vera"),
    "E": day_after("Uma", "Yusuf"),
}
for letter, option in options.items():
    if solver.check(option) == z3.unsat:
        print(letter)
