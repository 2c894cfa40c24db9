import z3


class Ranking:
    def __init__(self, *names):
        self.size = len(names)
        self.place = {name: z3.Int(name) for name in names}
        self.solver = z3.Solver()
        self.solver.add(z3.Distinct(*self.place.values()))
        self.solver.add([z3.And(p >= 1, p <= self.size) for p in self.place.values()])

    def above(self, better, worse):
        self.solver.add(self.place[better] < self.place[worse])

    def exactly(self, name, place):
        self.solver.add(self.place[name] == place)

    def is_certain(self, name, place):
        return self.solver.check(self.place[name] != place) == z3.unsat


bee = Ranking("Idris", "Jun", "Kofi", "Lena", "Mina", "Nico", "Orla")
bee.exactly("Lena", 3)
bee.above("Kofi", "Nico")
bee.exactly("Jun", bee.size - 1)
bee.above("Orla", "Lena")
bee.above("Jun", "Idris")
bee.above("Mina", "Orla")

for letter, name in zip("ABCDE", ["Nico", "Kofi", "Orla", "Idris", "Mina"]):
    if bee.is_certain(name, bee.size - 2):
        print(f"({letter})")
