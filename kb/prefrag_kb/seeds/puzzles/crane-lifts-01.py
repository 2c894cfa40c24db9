from z3 import *

Load, loads = EnumSort("Load", ["bricks", "girders", "joists", "slates", "trusses"])
bricks, girders, joists, slates, trusses = loads
Crane, (mobile, tower) = EnumSort("Crane", ["mobile", "tower"])
turn = Function("turn", Load, IntSort())
crane = Function("crane", Load, Crane)

plan = Solver()
plan.add([And(turn(x) >= 1, turn(x) <= 5) for x in loads])
plan.add(Distinct([turn(x) for x in loads]))

# mobile crane: two lifts, not back to back
plan.add(Sum([If(crane(x) == mobile, 1, 0) for x in loads]) == 2)
x, y = Consts("x y", Load)
plan.add(ForAll([x, y], Implies(And(crane(x) == mobile, crane(y) == mobile), turn(y) != turn(x) + 1)))
# girders, then joists, then trusses
plan.add(turn(girders) < turn(joists), turn(joists) < turn(trusses))
# fixed cranes
plan.add(crane(bricks) == mobile, crane(girders) == tower)
plan.add(crane(slates) != crane(joists))
# slates next to bricks
plan.add(Or(turn(slates) == turn(bricks) - 1, turn(slates) == turn(bricks) + 1))

plan.add(turn(trusses) != 5)


def lift_made_by(n, which):
    return Or([And(turn(load) == n, crane(load) == which) for load in loads])


options = {
    "A": lift_made_by(2, mobile),
    "B": turn(bricks) == 4,
    "C": turn(slates) == 4,
    "D": lift_made_by(5, tower),
    "E": turn(trusses) + 1 == turn(bricks),
}
for letter, option in options.items():
    plan.push()
    plan.add(Not(option))
    if plan.check() == unsat:
        print(f"({letter})")
    plan.pop()
