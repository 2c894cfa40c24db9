import itertools
from dataclasses import dataclass

import z3


@dataclass
class Poem:
    chosen: z3.BoolRef
    page: z3.ArithRef  # meaningful only when chosen

    def on(self, number):
        return z3.And(self.chosen, self.page == number)


poems = [Poem(z3.Bool(f"{t}_chosen"), z3.Int(f"{t}_page"))
         for t in ("dusk", "ember", "frost", "harvest", "lantern", "solstice", "thistle")]
dusk, ember, frost, harvest, lantern, solstice, thistle = poems

solver = z3.Solver()
solver.add(z3.PbEq([(p.chosen, 1) for p in poems], 5))
for p in poems:
    solver.add(p.page >= 1, p.page <= 5)
for p, q in itertools.combinations(poems, 2):
    solver.add(z3.Implies(z3.And(p.chosen, q.chosen), p.page != q.page))

solver.add(z3.Or(ember.on(1), ember.on(5)))
solver.add(z3.Implies(dusk.chosen, lantern.on(dusk.page + 1)))
solver.add(z3.Not(z3.And(frost.chosen, solstice.chosen)))
solver.add(z3.Or(harvest.on(3), thistle.on(3)))
solver.add(z3.Implies(harvest.chosen, z3.And(solstice.chosen, solstice.page < harvest.page)))
solver.add(z3.Implies(z3.And(thistle.chosen, lantern.chosen), thistle.page < lantern.page))

pages = [n for n in range(1, 6) if solver.check(thistle.on(n)) == z3.sat]
options = {"A": [2, 3], "B": [1, 2, 3], "C": [2, 3, 4], "D": [1, 3, 4, 5], "E": [1, 2, 3, 4]}
for letter, listed in options.items():
    if listed == pages:
        print(f"{letter}) {', '.join(map(str, listed))}")
