from z3 import *

# Children and prizes both get a seat number; equal numbers mean that the child won the prize.
children = Pia, Quentin, Ravi, Sofia, Theo = Ints("Pia Quentin Ravi Sofia Theo")
prizes = drama, english, french, geography, maths = Ints("drama english french geography maths")

s = Solver()
for group in (children, prizes):
    s.add(Distinct(group))
    s.add([And(v >= 1, v <= 5) for v in group])

# Clue 1
s.add(maths == 3)
# Clue 2
s.add(Pia == drama - 1)
# Clue 3
s.add(Ravi != maths, Ravi != english, Or(Ravi == 1, Ravi == 5))
# Clue 4
s.add(Sofia == french)
# Clue 5
s.add(Theo > geography)
# Clue 6
s.add(Abs(Quentin - Sofia) != 1)

options = {"A": Pia == maths, "B": Sofia == 2, "C": Ravi == geography, "D": Theo == drama, "E": english == 5}
for letter, claim in options.items():
    if s.check(Not(claim)) == unsat:
        print(letter)
