import z3

trades = ["basketmaker", "candlemaker", "engraver", "jeweller", "leatherworker", "potter", "weaver"]


def stall(trade):
    return z3.Bool(f"stall_{trade}")


def no_stall(trade):
    return z3.Not(stall(trade))


def main():
    solver = z3.Solver()
    solver.add(z3.Implies(stall("basketmaker"), stall("weaver")))
    solver.add(z3.Implies(stall("basketmaker"), no_stall("leatherworker")))
    solver.add(z3.Implies(no_stall("candlemaker"), stall("jeweller")))
    solver.add(z3.Implies(no_stall("jeweller"), no_stall("engraver")))
    solver.add(z3.Or(no_stall("jeweller"), no_stall("weaver")))
    solver.add(z3.Implies(stall("potter"), z3.Or(stall("basketmaker"), stall("engraver"))))
    solver.add(z3.Or(stall("leatherworker"), stall("potter")))
    solver.add(stall("weaver"))

    options = {
        "A": stall("basketmaker"),
        "B": stall("candlemaker"),
        "C": no_stall("potter"),
        "D": no_stall("leatherworker"),
        "E": z3.PbEq([(stall(t), 1) for t in trades], 4),
    }
    for letter, claim in options.items():
        forced = solver.check(z3.Not(claim)) == z3.unsat
        print(f"({letter}) {forced}")


if __name__ == "__main__":
    main()
