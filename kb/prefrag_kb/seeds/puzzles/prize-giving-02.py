from z3 import *

Child, (Pia, Quentin, Ravi, Sofia, Theo) = EnumSort("Child", ["Pia", "Quentin", "Ravi", "Sofia", "Theo"])
Prize, (drama, English, French, geography, maths) = EnumSort(
    "Prize", ["drama", "English", "French", "geography", "maths"])
children = [Pia, Quentin, Ravi, Sofia, Theo]
seat = Function("seat", Child, IntSort())
won = Function("won", Child, Prize)
c = Const("c", Child)

clues = [
    ForAll([c], And(seat(c) >= 1, seat(c) <= 5)),
    Distinct([seat(k) for k in children]),
    Distinct([won(k) for k in children]),
    # The maths winner sits in the middle seat.
    ForAll([c], Implies(won(c) == maths, seat(c) == 3)),
    # Pia sits immediately to the left of the drama winner.
    Exists([c], And(won(c) == drama, seat(Pia) + 1 == seat(c))),
    # Ravi, who won neither the maths prize nor the English prize, sits at one end of the row.
    And(won(Ravi) != maths, won(Ravi) != English, Or(seat(Ravi) == 1, seat(Ravi) == 5)),
    # Sofia won the French prize.
    won(Sofia) == French,
    # Theo sits somewhere to the right of the geography winner.
    ForAll([c], Implies(won(c) == geography, seat(Theo) > seat(c))),
    # Quentin and Sofia are not in adjacent seats.
    Abs(seat(Quentin) - seat(Sofia)) != 1,
]


def could_be_true(option):
    solver = Solver()
    solver.add(clues)
    solver.add(seat(Quentin) == 5)
    solver.add(option)
    return solver.check() == sat


options = [won(Pia) == English, won(Theo) == English, won(Quentin) == geography, seat(Sofia) == 4, seat(Pia) == 2]
for i, option in enumerate(options):
    if could_be_true(option):
        print(f"({'ABCDE'[i]})")
