from z3 import And, BoolSort, Const, DeclareSort, Exists, ForAll, Function, Implies, Not, Solver, Xor, unsat

House = DeclareSort("House")
h = Const("h", House)
no9 = Const("no9", House)

onLane = Function("onLane", House, BoolSort())
gas = Function("gas", House, BoolSort())
heatPump = Function("heatPump", House, BoolSort())
insulated = Function("insulated", House, BoolSort())
greenTariff = Function("greenTariff", House, BoolSort())
preWar = Function("preWar", House, BoolSort())
refurbished = Function("refurbished", House, BoolSort())
newWindows = Function("newWindows", House, BoolSort())
solar = Function("solar", House, BoolSort())

PREMISES = (
    ForAll(h, Implies(onLane(h), Xor(gas(h), heatPump(h)))),
    ForAll(h, Implies(And(heatPump(h), insulated(h)), greenTariff(h))),
    ForAll(h, Implies(And(preWar(h), Not(refurbished(h))), Not(insulated(h)))),
    ForAll(h, Implies(refurbished(h), newWindows(h))),
    And(onLane(no9), preWar(no9)),
    And(Not(gas(no9)), newWindows(no9)),
    Exists(h, And(greenTariff(h), solar(h))),
)


def provable(f):
    solver = Solver()
    solver.add(*PREMISES)
    solver.add(Not(f))
    return solver.check() == unsat


letter = "C"
if provable(greenTariff(no9)):
    letter = "A"
elif provable(Not(greenTariff(no9))):
    letter = "B"
print("Answer: " + letter)
