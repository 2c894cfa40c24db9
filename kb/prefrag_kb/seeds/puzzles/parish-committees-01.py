from z3 import *


class Council:
    councillors = ["Kaur", "Lindqvist", "Mbeki", "Norris", "Yilmaz"]
    seats = {"finance": 3, "heritage": 2, "planning": 2}

    def __init__(self):
        self.sits = {(p, c): Bool(f"{p}_{c}") for p in self.councillors for c in self.seats}
        self.solver = Solver()
        for p in self.councillors:
            self.solver.add(Or(self.load(p) == 1, self.load(p) == 2))
        for c, size in self.seats.items():
            self.solver.add(Sum([If(self.sits[p, c], 1, 0) for p in self.councillors]) == size)
            self.solver.add(Not(And(self.sits["Kaur", c], self.sits["Lindqvist", c])))
            self.solver.add(Implies(self.sits["Mbeki", c], self.sits["Norris", c]))
        self.solver.add(self.sits["Yilmaz", "heritage"])
        self.solver.add(Not(self.sits["Kaur", "finance"]))
        self.solver.add(Implies(self.sits["Lindqvist", "planning"], self.sits["Yilmaz", "planning"]))

    def load(self, p):
        return Sum([If(self.sits[p, c], 1, 0) for c in self.seats])

    def count_line_ups(self, extra):
        self.solver.push()
        self.solver.add(extra)
        found = 0
        while self.solver.check() == sat:
            model = self.solver.model()
            found += 1
            self.solver.add(Or([v != model.eval(v, model_completion=True) for v in self.sits.values()]))
        self.solver.pop()
        return found


council = Council()
options = {
    "A": council.sits["Kaur", "planning"],
    "B": council.sits["Yilmaz", "finance"],
    "C": council.sits["Lindqvist", "planning"],
    "D": council.sits["Lindqvist", "heritage"],
    "E": council.load("Kaur") == 2,
}
for letter, option in options.items():
    if council.count_line_ups(option) == 1:
        print("Answer:", letter)
