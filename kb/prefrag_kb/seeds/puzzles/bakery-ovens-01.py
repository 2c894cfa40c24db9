from z3 import *

Batch, batches = EnumSort("Batch", ["bagels", "croissants", "focaccia", "muffins", "pretzels", "scones"])
bagels, croissants, focaccia, muffins, pretzels, scones = batches
Oven, (gas, wood) = EnumSort("Oven", ["gas", "wood"])
oven = Function("oven", Batch, Oven)
hour = Function("hour", Batch, IntSort())

a, b = Consts("a b", Batch)
constraints = [
    ForAll([a], And(hour(a) >= 4, hour(a) <= 6)),
    # one batch per oven per hour
    ForAll([a, b], Implies(And(oven(a) == oven(b), hour(a) == hour(b)), a == b)),
    # focaccia needs the wood oven
    oven(focaccia) == wood,
    # bagels and pretzels share an oven, bagels first
    And(oven(bagels) == oven(pretzels), hour(bagels) < hour(pretzels)),
    # croissants and muffins bake simultaneously
    hour(croissants) == hour(muffins),
    # scones at 4 only with the croissants in the gas oven
    Implies(hour(scones) == 4, oven(croissants) == gas),
    # muffins after focaccia
    hour(muffins) > hour(focaccia),
]

options = {
    "A": hour(focaccia) == 4,
    "B": And(oven(bagels) == gas, hour(bagels) == 4),
    "C": And(oven(scones) == wood, hour(scones) == 5),
    "D": hour(pretzels) == 6,
    "E": oven(croissants) == oven(bagels),
}
for label, option in options.items():
    solver = Solver()
    solver.add(*constraints)
    solver.add(Not(option))
    print(f"Option {label}: {solver.check() == unsat}")
