from z3 import *

asha, bea, carys, dee, elin, fola = team = Ints("asha bea carys dee elin fola")  # 1 = shortest

known = And(
    Distinct(team),
    *[And(1 <= h, h <= 6) for h in team],
    elin < carys,
    carys < asha,
    fola == 5,
    dee == 1,
    bea < elin,
)

statements = [asha == 6, fola > carys, bea == 2, elin > fola, Sum([If(h > elin, 1, 0) for h in team]) == 3]
for letter, statement in zip("ABCDE", statements):
    s = Solver()
    s.add(known, statement)
    if s.check() == unsat:
        print(letter)
