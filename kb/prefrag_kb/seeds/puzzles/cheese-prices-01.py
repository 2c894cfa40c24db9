from z3 import *

# 1 = cheapest, 5 = most expensive
brie, cheddar, feta, gouda, stilton = Ints("brie cheddar feta gouda stilton")
cheeses = [brie, cheddar, feta, gouda, stilton]

solver = Solver()
for cheese in cheeses:
    solver.add(cheese >= 1, cheese <= 5)
solver.add(Distinct(cheeses))

# The gouda costs more than the brie.
solver.add(gouda > brie)
# The feta is the second-cheapest.
solver.add(feta == 2)
# The stilton is less expensive than the brie.
solver.add(stilton < brie)
# The cheddar is cheaper than the feta.
solver.add(cheddar < feta)

for letter, cheese in zip("ABCDE", cheeses):
    solver.push()
    solver.add(Not(cheese == 4))
    if solver.check() == unsat:
        print(letter)
    solver.pop()
