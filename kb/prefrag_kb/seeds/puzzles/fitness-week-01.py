from z3 import *

Session = Datatype("Session")
for kind in ("circuits", "intervals", "weights", "yoga"):
    Session.declare(kind)
Session = Session.create()
circuits, intervals, weights, yoga = Session.circuits, Session.intervals, Session.weights, Session.yoga

DAYS = range(1, 7)
plan = {d: Const(f"day{d}", Session) for d in DAYS}


def times(kind):
    return Sum([If(plan[d] == kind, 1, 0) for d in DAYS])


s = Solver()
# Each type is used at least once.
for kind in (circuits, intervals, weights, yoga):
    s.add(times(kind) >= 1)
# The same type is never used on consecutive days.
for d in range(1, 6):
    s.add(plan[d] != plan[d + 1])
# Every intervals session is followed the next day by yoga.
for d in range(1, 6):
    s.add(Implies(plan[d] == intervals, plan[d + 1] == yoga))
s.add(plan[6] != intervals)
# Day 1 and day 6 have the same type of session.
s.add(plan[1] == plan[6])
# There is no weights session until there has been at least one circuits session.
s.add(plan[1] != weights)
for d in range(2, 7):
    s.add(Implies(plan[d] == weights, Or([plan[e] == circuits for e in range(1, d)])))
# Day 3 is not a yoga day.
s.add(plan[3] != yoga)

options = [plan[2] == intervals, plan[5] == weights, times(yoga) == 3, plan[4] == circuits, times(weights) == 2]
for letter, option in zip("ABCDE", options):
    s.push()
    s.add(option)
    if s.check() == unsat:
        print(letter)
    s.pop()
