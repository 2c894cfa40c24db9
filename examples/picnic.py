from z3 import Bools, Implies, Not, Or, Solver, sat

bread, cheese, figs, olives = Bools("bread cheese figs olives")

s = Solver()
s.add(Implies(cheese, bread))
s.add(Or(figs, olives))
s.add(Implies(olives, cheese))
s.add(Implies(figs, bread))

options = {"A": figs, "B": Not(cheese), "C": bread, "D": Not(olives)}
for letter, claim in options.items():
    s.push()
    s.add(claim)
    if s.check() == sat:
        print(letter)
    s.pop()
