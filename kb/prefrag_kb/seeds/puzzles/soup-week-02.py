from z3 import *

days = ["Mon", "Tue", "Wed", "Thu", "Fri"]
barley, chowder, lentil, minestrone, pumpkin = soups = Ints("barley chowder lentil minestrone pumpkin")
rye = [Bool("rye_" + d) for d in days]


def with_rye(soup):
    return Or([And(soup == i, rye[i]) for i in range(5)])


s = Solver()
s.add(Distinct(soups), *[And(x >= 0, x <= 4) for x in soups])
for today, tomorrow in zip(rye, rye[1:]):
    s.add(Implies(today, Not(tomorrow)))
s.add(Not(with_rye(chowder)))
s.add(with_rye(lentil))
s.add(barley < lentil)
s.add(pumpkin - chowder == 1)
s.add(rye[3] == rye[0])
s.add(Or(minestrone != 4, with_rye(minestrone)))

# sourdough on Friday
s.add(Not(rye[4]))

opts = dict(
    A=chowder == days.index("Tue"),
    B=pumpkin == days.index("Thu"),
    C=barley == days.index("Wed"),
    D=minestrone == days.index("Wed"),
    E=Sum([If(r, 1, 0) for r in rye]) == 2,
)
for k, v in opts.items():
    if s.check(v) == sat:
        print(f"The answer is {k}")
