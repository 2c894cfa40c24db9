from z3 import And, Distinct, Ints, Solver, sat

mia, noah, omar = lockers = Ints("mia noah omar")

s = Solver()
s.add([And(locker >= 1, locker <= 3) for locker in lockers])
s.add(Distinct(lockers))
s.add(mia == 1 or mia == 3)
s.add(noah != 2)
s.add(mia < omar)

if s.check() == sat:
    for locker in lockers:
        print(locker, s.model()[locker])
else:
    print("no solution")
