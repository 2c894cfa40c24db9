from z3 import And, Consts, Distinct, EnumSort, Implies, Not, Or, Solver, sat, unsat

Kind, (knight, knave, spy) = EnumSort("Kind", ("knight", "knave", "spy"))
fox, owl, stag = guests = Consts("fox owl stag", Kind)


def says(speaker, statement):
    return And(Implies(speaker == knight, statement), Implies(speaker == knave, Not(statement)))


puzzle = Solver()
puzzle.add(Distinct(fox, owl, stag))
puzzle.add(says(fox, stag == knave))
puzzle.add(says(owl, fox == knight))
puzzle.add(says(stag, stag == spy))

assert puzzle.check() == sat
answer = puzzle.model()
for guest in guests:
    print(f"The {guest} is the {answer[guest]}.")

puzzle.add(Or([guest != answer[guest] for guest in guests]))
print("Unique." if puzzle.check() == unsat else "Not unique.")
