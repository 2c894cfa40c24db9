from z3 import *

Programmer, team = EnumSort("Programmer", ["Anika", "Jonas", "Priya", "Rafael", "Wen"])
Anika, Jonas, Priya, Rafael, Wen = team

# reviews(x) is the author of the patch that x reviews
reviews = Function("reviews", Programmer, Programmer)
x = Const("x", Programmer)

s = Solver()
s.add(Distinct([reviews(p) for p in team]))
s.add(ForAll(x, reviews(x) != x))
s.add(ForAll(x, reviews(reviews(x)) != x))
s.add(reviews(Anika) != Priya, reviews(Anika) != Wen)
s.add(Implies(reviews(Jonas) == Rafael, reviews(Wen) == Anika))
s.add(reviews(Rafael) != Jonas)

s.add(reviews(Wen) == Priya)

for letter, reviewer, author in [
    ("A", Priya, Anika),
    ("B", Jonas, Anika),
    ("C", Jonas, Rafael),
    ("D", Priya, Wen),
    ("E", Rafael, Jonas),
]:
    s.push()
    s.add(reviews(reviewer) == author)
    if s.check() == sat:
        print(f"{letter}) {reviewer} reviews {author}'s patch.")
    s.pop()
