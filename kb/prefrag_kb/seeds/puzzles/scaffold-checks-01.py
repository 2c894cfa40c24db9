from z3 import *

faces = ["east", "north", "south", "west"]
inspectors = ["Farah", "Ivo", "Owen"]
examines = {(i, f): Bool(f"{i}_{f}") for i in inspectors for f in faces}


def team_size(face):
    return Sum([If(examines[(i, face)], 1, 0) for i in inspectors])


def add_rules(s):
    for f in faces:
        s.add(team_size(f) >= 1, team_size(f) <= 2)
        # the trainee is always accompanied
        s.add(Implies(examines[("Owen", f)], Or(examines[("Farah", f)], examines[("Ivo", f)])))
    for i in inspectors:
        s.add(Sum([If(examines[(i, f)], 1, 0) for f in faces]) == 2)
        s.add(Not(And(examines[(i, "north")], examines[(i, "south")])))
    s.add(Implies(examines[("Ivo", "east")], examines[("Farah", "west")]))
    s.add(Not(examines[("Farah", "north")]))


options = [
    examines[("Farah", "east")],
    examines[("Ivo", "north")],
    examines[("Owen", "west")],
    team_size("south") == 1,
    Or([And(examines[("Ivo", f)], examines[("Owen", f)]) for f in faces]),
]
for letter, option in zip("ABCDE", options):
    s = Solver()
    add_rules(s)
    s.add(Not(option))
    if s.check() == unsat:
        print(f"The correct option is {letter}")
