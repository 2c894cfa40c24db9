from z3 import *

Applicant, people = EnumSort("Applicant", ["Quiroga", "Reyes", "Sato", "Tembo", "Ueda", "Vance", "Wolfe"])
Quiroga, Reyes, Sato, Tembo, Ueda, Vance, Wolfe = people
turn = Function("turn", Applicant, IntSort())


def before(a, b):
    return turn(a) < turn(b)


def entails(premises, conclusion):
    s = Solver()
    s.add(premises)
    s.add(Not(conclusion))
    return s.check() == unsat


base = [And(turn(a) >= 1, turn(a) <= 7) for a in people]
base += [Distinct([turn(a) for a in people])]
base += [before(Reyes, Tembo), before(Sato, Tembo)]
base += [Or(before(Vance, Ueda), before(Tembo, Vance))]
base += [turn(Wolfe) != 1, turn(Wolfe) != 7]
base += [before(Wolfe, Reyes)]

withdrawn = And(before(Quiroga, Ueda), before(Ueda, Sato))

candidates = [
    And(before(Quiroga, Ueda), AtLeast(before(Quiroga, Sato), before(Tembo, Sato), before(Ueda, Sato), 2)),
    And(before(Quiroga, Sato), before(Quiroga, Ueda)),
    And(before(Quiroga, Ueda), before(Ueda, Tembo)),
    Or(turn(Quiroga) == 1, turn(Vance) == 1),
    And(turn(Sato) == turn(Ueda) + 1, before(Quiroga, Sato)),
]
for i, candidate in enumerate(candidates):
    if entails(base + [withdrawn], candidate) and entails(base + [candidate], withdrawn):
        print(f"({chr(65 + i)})")
