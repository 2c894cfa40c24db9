from z3 import Ints, Solver, sat

nickels, dimes, quarters = Ints("nickels dimes quarters")

s = Solver()
s.add(nickels >= 0, dimes >= 0, quarters >= 0)
s.add(nickels + dimes + quarters == 58)
s.add(5 * nickels + 10 * dimes + 25 * quarters == 730)  # cents
s.add(dimes == 2 * quarters + 4)

if s.check() == sat:
    m = s.model()
    print(f"{m[nickels]} nickels, {m[dimes]} dimes, {m[quarters]} quarters")
else:
    print("He miscounted")
