"""Two window cleaners: does Stellan travel by bicycle?"""
import z3
from z3 import Implies, Not, Or, Xor

Cleaner = z3.DeclareSort("Cleaner")
stellan, rhea, anyone = z3.Consts("stellan rhea anyone", Cleaner)


def predicate(name: str) -> z3.FuncDeclRef:
    return z3.Function(name, Cleaner, z3.BoolSort())


uses_squeegee = predicate("uses_squeegee")
uses_chamois = predicate("uses_chamois")
leaves_streaks = predicate("leaves_streaks")
gets_repeat_bookings = predicate("gets_repeat_bookings")
buys_van = predicate("buys_van")
hires_helper = predicate("hires_helper")
travels_by_bicycle = predicate("travels_by_bicycle")
carries_short_ladder = predicate("carries_short_ladder")


def add_premises(solver: z3.Solver) -> None:
    solver.add(uses_squeegee(stellan))
    solver.add(uses_chamois(rhea))
    solver.add(Implies(uses_squeegee(stellan), Not(leaves_streaks(stellan))))
    solver.add(Implies(uses_squeegee(rhea), Not(leaves_streaks(rhea))))
    solver.add(Or(leaves_streaks(stellan), gets_repeat_bookings(stellan)))
    solver.add(Or(leaves_streaks(rhea), gets_repeat_bookings(rhea)))
    solver.add(z3.ForAll([anyone], Implies(gets_repeat_bookings(anyone), Or(buys_van(anyone), hires_helper(anyone)))))
    solver.add(Not(hires_helper(stellan)))
    solver.add(Not(buys_van(rhea)))
    solver.add(Xor(buys_van(stellan), travels_by_bicycle(stellan)))
    solver.add(Implies(travels_by_bicycle(rhea), carries_short_ladder(rhea)))


def evaluate(statement: z3.BoolRef) -> str:
    solver = z3.Solver()
    add_premises(solver)
    if solver.check(Not(statement)) == z3.unsat:
        return "A"
    if solver.check(statement) == z3.unsat:
        return "B"
    return "C"


if __name__ == "__main__":
    print(f"Answer: {evaluate(travels_by_bicycle(stellan))}")
