from z3 import Distinct, Implies, Ints, Or, Solver, sat

# Each portfolio variable holds the number of the councillor who gets it.
BAPTISTE, CHEN, FARROW, OSEI, QUIST, WALSH = range(6)
portfolios = Ints("education housing libraries parks transport youth")
education, housing, libraries, parks, transport, youth = portfolios

solver = Solver()
for holder in portfolios:
    solver.add(holder >= 0, holder < 6)
solver.add(Distinct(portfolios))
solver.add(Or(housing == BAPTISTE, transport == BAPTISTE))
solver.add(education != CHEN, education != FARROW, youth != CHEN, youth != FARROW)
solver.add(Implies(libraries == OSEI, parks == QUIST))
solver.add(Or(transport == WALSH, transport == FARROW, housing == CHEN))
solver.add(education != WALSH, parks != WALSH)
solver.add((education == QUIST) == (parks == CHEN))

open_to_quist = sum(1 for holder in portfolios if solver.check(holder == QUIST) == sat)
print({2: "A", 3: "B", 4: "C", 5: "D", 6: "E"}[open_to_quist])
