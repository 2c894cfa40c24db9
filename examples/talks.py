from z3 import And, Distinct, Ints, Solver, sat

ana, ben, cleo, dev, eli = slots = Ints("ana ben cleo dev eli")

s = Solver()
s.add([And(slot >= 1, slot <= 5) for slot in slots])
s.add(Distinct(slots))
s.add(ana < ben)
s.add(cleo == dev + 1)
s.add(eli != 1)
s.add(ben < cleo)

options = {
    "A": ana == 2,
    "B": ben == 3,
    "C": cleo == 3,
    "D": dev == 1,
    "E": eli == 5,
}
for letter, claim in options.items():
    if s.check(claim) == sat:
        print(letter)
