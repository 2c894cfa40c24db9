import z3
from z3 import And, Exists, ForAll, Implies, Not

Perfume = z3.DeclareSort('Perfume')
Ingredient = z3.DeclareSort('Ingredient')
B = z3.BoolSort()

by_verlaine = z3.Function('by_verlaine', Perfume, B)
contains = z3.Function('contains', Perfume, Ingredient, B)
floral = z3.Function('floral', Ingredient, B)
expensive = z3.Function('expensive', Perfume, B)
sold_in_summer = z3.Function('sold_in_summer', Perfume, B)
jasmine, tuberose, cedar, i = z3.Consts('jasmine tuberose cedar i', Ingredient)
nuit_basse, p = z3.Consts('nuit_basse p', Perfume)

solver = z3.Solver()
solver.add(
    # There may be floral ingredients other than the two that are named.
    ForAll([p], Implies(by_verlaine(p), Exists([i], And(floral(i), contains(p, i))))),
    floral(jasmine), floral(tuberose), Not(floral(cedar)),
    ForAll([p], Implies(contains(p, jasmine), expensive(p))),
    ForAll([p], Implies(contains(p, cedar), Not(sold_in_summer(p)))),
    by_verlaine(nuit_basse), sold_in_summer(nuit_basse),
    Not(contains(nuit_basse, tuberose)),
)

claim = expensive(nuit_basse)
always = solver.check(Not(claim)) == z3.unsat
never = solver.check(claim) == z3.unsat
print('A:', always)
print('B:', never)
print('C:', not always and not never)
