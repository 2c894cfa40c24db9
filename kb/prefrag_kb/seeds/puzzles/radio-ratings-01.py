from z3 import *

Programme, programmes = EnumSort("Programme", ["breakfast_show", "drama", "gardening_hour", "phone_in", "quiz"])
breakfast_show, drama, gardening_hour, phone_in, quiz = programmes
listeners = Function("listeners", Programme, IntSort())

s = Solver()
s.add([listeners(p) >= 0 for p in programmes])
s.add(Distinct([listeners(p) for p in programmes]))

# The quiz had fewer listeners than the drama.
s.add(listeners(quiz) < listeners(drama))
# Exactly two programmes had more listeners than the phone-in.
s.add(Sum([If(listeners(p) > listeners(phone_in), 1, 0) for p in programmes]) == 2)
# The breakfast show had a larger audience than the drama.
s.add(listeners(breakfast_show) > listeners(drama))
# The gardening hour had the smallest audience.
s.add([listeners(gardening_hour) < listeners(p) for p in (breakfast_show, drama, phone_in, quiz)])

for letter, candidate in zip("ABCDE", programmes):
    smaller = Sum([If(listeners(p) < listeners(candidate), 1, 0) for p in programmes])
    s.push()
    s.add(Not(smaller == 1))
    if s.check() == unsat:
        print(letter)
    s.pop()
