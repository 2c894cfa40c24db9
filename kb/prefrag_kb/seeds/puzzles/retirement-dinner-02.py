from z3 import Const, Distinct, EnumSort, And, Or, Not, Implies, Solver, unsat

Person, (Gwen, Hugo, Ines, Jamal, Kiri, Lars) = EnumSort("Person", "Gwen Hugo Ines Jamal Kiri Lars".split())

# table[0] is the occupant of chair 1
table = [Const(f"chair{i + 1}", Person) for i in range(6)]


def clockwise_by(steps, a, b):
    return Or([And(table[i] == a, table[(i + steps) % 6] == b) for i in range(6)])


def beside(a, b):
    return Or(clockwise_by(1, a, b), clockwise_by(1, b, a))


seating = [
    Distinct(table),
    table[0] == Gwen,
    clockwise_by(3, Hugo, Ines),
    Not(beside(Jamal, Kiri)),
    Implies(beside(Lars, Hugo), beside(Kiri, Gwen)),
]

pairs = [(Hugo, Lars), (Ines, Jamal), (Kiri, Lars), (Gwen, Hugo), (Gwen, Lars)]
for letter, (a, b) in zip("ABCDE", pairs):
    solver = Solver()
    solver.add(seating + [beside(a, b)])
    if solver.check() == unsat:
        print(f"{letter}) {a} and {b}")
