from z3 import *

MON, TUE, WED = 1, 2, 3
F, G, H, J, K, L = samples = Ints('F G H J K L')

solver = Solver()
for sample in samples:
    solver.add(sample >= MON, sample <= WED)

# Constraint 0: two samples a day
for day in (MON, TUE, WED):
    solver.add(Sum([If(sample == day, 1, 0) for sample in samples]) == 2)

# Constraint 1: F and G on different days
solver.add(F != G)

# Constraint 2: H no later than K (the same day is allowed)
solver.add(H <= K)

# Constraint 3: J on Tuesday forces F to Wednesday
solver.add(Implies(J == TUE, F == WED))

# Constraint 4: L not on Monday, and not with K
solver.add(And(L != MON, L != K))

# Question: J is on Tuesday
solver.add(J == TUE)

options = {'A': H == MON, 'B': G == MON, 'C': L == WED, 'D': K > H, 'E': G < J}
for name, option in options.items():
    test = Solver()
    test.add(solver.assertions())
    test.add(Not(option))
    if test.check() == unsat:
        print('Answer: {}'.format(name))
