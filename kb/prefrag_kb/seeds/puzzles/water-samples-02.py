from z3 import Implies, Int, Or, PbEq, Solver, sat

DAYS = ["Monday", "Tuesday", "Wednesday"]
day = {sample: Int(f"day_{sample}") for sample in "FGHJKL"}


def on(sample, name):
    return day[sample] == DAYS.index(name)


s = Solver()
s.add([Or([on(sample, name) for name in DAYS]) for sample in day])
s.add([PbEq([(on(sample, name), 1) for sample in day], 2) for name in DAYS])
s.add(day["F"] != day["G"])
s.add(day["K"] >= day["H"])
s.add(Implies(on("J", "Tuesday"), on("F", "Wednesday")))
s.add(day["L"] != DAYS.index("Monday"), day["L"] != day["K"])
s.add(on("K", "Monday"))

schedules = 0
while s.check() == sat:
    model = s.model()
    schedules += 1
    s.add(Or([v != model[v] for v in day.values()]))

print({1: "(A)", 2: "(B)", 3: "(C)", 4: "(D)", 5: "(E)"}.get(schedules, "no option matches"))
