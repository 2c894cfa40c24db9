import z3


class Building:
    FIRMS = ("Apex", "Borealis", "Cobalt", "Dynamo", "Ember", "Flint")

    def __init__(self):
        self.level = {firm: z3.Int(f"level_{firm}") for firm in self.FIRMS}
        self.solver = z3.Solver()
        self.solver.add(z3.Distinct(*self.level.values()))
        for level in self.level.values():
            self.solver.add(level >= 1, level <= 8)

    def above(self, upper, lower):
        return self.level[upper] > self.level[lower]

    def leased(self, number):
        return z3.Or([level == number for level in self.level.values()])

    def require(self, *conditions):
        self.solver.add(*conditions)

    def equivalent(self, first, second):
        return self.solver.check(first != second) == z3.unsat


b = Building()
b.require(b.leased(1), b.leased(8))
b.require(b.level["Cobalt"] == b.level["Apex"] + 1)
b.require(z3.Abs(b.level["Dynamo"] - b.level["Ember"]) - 1 == 2)
b.require(b.level["Flint"] >= 2, z3.Not(b.leased(b.level["Flint"] - 1)))

condition_d = z3.And(b.above("Borealis", "Cobalt"), b.above("Dynamo", "Borealis"))

options = {
    "A": b.level["Apex"] == 1,
    "B": z3.And(b.above("Dynamo", "Borealis"), b.above("Dynamo", "Cobalt")),
    "C": z3.Or([b.level["Borealis"] == n for n in (3, 4, 5)]),
    "D": z3.And(b.above("Borealis", "Apex"), b.above("Flint", "Borealis")),
    "E": z3.And(b.above("Borealis", "Apex"), b.above("Dynamo", "Apex"), b.above("Dynamo", "Borealis")),
}
print(*[letter for letter, option in options.items() if b.equivalent(condition_d, option)])
