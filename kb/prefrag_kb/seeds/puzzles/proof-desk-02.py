from z3 import Const, EnumSort, Exists, Function, If, Or, Solver, Sum, unsat

Proof, proofs = EnumSort("Proof", ["almanac", "biography", "catalogue", "directory", "guidebook", "history"])
Reader, readers = EnumSort("Reader", ["Nadia", "Oscar", "Sunil"])
almanac, biography, catalogue, directory, guidebook, history = proofs
nadia, oscar, sunil = readers
checker = Function("checker", Proof, Reader)


def sets_checked(reader):
    return Sum([If(checker(proof) == reader, 1, 0) for proof in proofs])


def build_solver():
    solver = Solver()
    some = Const("some", Proof)
    for reader in readers:
        solver.add(Exists([some], checker(some) == reader))
    solver.add(sets_checked(oscar) > sets_checked(sunil))
    solver.add(checker(almanac) == checker(guidebook))
    solver.add(checker(biography) != checker(catalogue))
    solver.add(checker(biography) != checker(history))
    solver.add(checker(directory) != oscar)
    solver.add(Or(checker(history) == nadia, checker(catalogue) == sunil))
    return solver


statements = {
    "A": checker(catalogue) == nadia,
    "B": checker(catalogue) == oscar,
    "C": checker(directory) == sunil,
    "D": sets_checked(oscar) == 2,
    "E": checker(guidebook) == nadia,
}
for letter, statement in statements.items():
    solver = build_solver()
    solver.add(checker(biography) == sunil, statement)
    print(f"Option {letter} must be false: {solver.check() == unsat}")
