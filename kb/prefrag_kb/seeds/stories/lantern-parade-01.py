from z3 import BoolSort, Consts, DeclareSort, Function, Solver, unsat
from z3 import And, ForAll, Implies, Not, Or

Maker = DeclareSort("Maker")
mirela, nico, m = Consts("mirela nico m", Maker)
folds_paper, bends_willow, large_lantern, small_lantern, with_children, real_flame, battery_light = (
    Function(name, Maker, BoolSort())
    for name in ("folds_paper", "bends_willow", "large_lantern", "small_lantern",
                 "with_children", "real_flame", "battery_light")
)

knowledge = Solver()
for premise in (
    folds_paper(mirela),
    bends_willow(nico),
    Not(bends_willow(mirela)),
    ForAll([m], Implies(large_lantern(m), bends_willow(m))),
    Or(large_lantern(mirela), small_lantern(mirela)),
    Or(large_lantern(nico), small_lantern(nico)),
    Implies(And(folds_paper(mirela), small_lantern(mirela)), with_children(mirela)),
    Implies(And(folds_paper(nico), small_lantern(nico)), with_children(nico)),
    Not(with_children(nico)),
    ForAll([m], Implies(with_children(m), Not(real_flame(m)))),
    Or(real_flame(mirela), battery_light(mirela)),
):
    knowledge.add(premise)

asked = battery_light(mirela)
if knowledge.check(Not(asked)) == unsat:
    print("A")
elif knowledge.check(asked) == unsat:
    print("B")
else:
    print("C")
