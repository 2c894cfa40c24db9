from z3 import *

subjects = ["art", "biology", "chemistry", "French", "geography", "history"]
day = {x: Int(f"{x}_day") for x in subjects}          # 1 = Monday ... 3 = Wednesday
morning = {x: Bool(f"{x}_morning") for x in subjects}

s = Solver()
for x in subjects:
    s.add(day[x] >= 1, day[x] <= 3)
for d in (1, 2, 3):
    s.add(Sum([If(And(day[x] == d, morning[x]), 1, 0) for x in subjects]) == 1)
    s.add(Sum([If(And(day[x] == d, Not(morning[x])), 1, 0) for x in subjects]) == 1)

s.add(day["biology"] != day["chemistry"])             # different days
s.add(Not(morning["art"]))                            # art after lunch
s.add(day["French"] < day["history"])                 # French first
s.add(morning["geography"] == morning["chemistry"])   # same half of the day
s.add(day["biology"] == day["art"] - 1)               # biology, then art next day

for letter, x in zip("ABCDE", ["biology", "chemistry", "French", "geography", "history"]):
    s.push()
    s.add(day[x] == 1)
    if s.check() == unsat:
        print(f"{letter}) {x}")
    s.pop()
