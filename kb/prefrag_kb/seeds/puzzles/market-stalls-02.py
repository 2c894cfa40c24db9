from z3 import And, Distinct, Implies, Ints, Not, Or, Solver, is_true, sat

NORTH, SOUTH, MIDDLE = (1, 2, 3), (4, 5, 6), (2, 5)
FACING = [(1, 4), (2, 5), (3, 6)]
SIDE_BY_SIDE = [(1, 2), (2, 3), (4, 5), (5, 6)]

stalls = Ints("bread cheese eggs fish honey olives")
bread, cheese, eggs, fish, honey, olives = stalls


def among(stall, pitches):
    return Or([stall == p for p in pitches])


def easting(stall):
    return (stall - 1) % 3


solver = Solver()
solver.add(Distinct(stalls))
solver.add([among(stall, NORTH + SOUTH) for stall in stalls])
for p, q in FACING + SIDE_BY_SIDE:
    solver.add(Not(And(fish == p, cheese == q)), Not(And(fish == q, cheese == p)))
solver.add(among(bread, NORTH))
solver.add(among(honey, NORTH) == among(eggs, SOUTH))
solver.add(easting(olives) > easting(bread))
solver.add(Implies(among(eggs, SOUTH), among(cheese, MIDDLE)))

layouts = []
while solver.check() == sat:
    model = solver.model()
    layouts.append(model)
    solver.add(Or([stall != model[stall] for stall in stalls]))

known = {"A": cheese == 1, "B": fish == 1, "C": olives == 2, "D": eggs == 4, "E": cheese == 6}
for letter, fact in known.items():
    if sum(is_true(layout.eval(fact)) for layout in layouts) == 1:
        print(f"({letter})")
