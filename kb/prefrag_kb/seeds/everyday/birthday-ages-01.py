from z3 import *

rosalind = Int('rosalind')
teo = Int('teo')
uma = Int('uma')
years = Int('years')

solver = Solver()

# Everyone was already born four years ago
solver.add(rosalind >= 4, teo >= 4, uma >= 4)

# Rosalind is three times as old as Teo
solver.add(rosalind == 3 * teo)

# Four years ago she was twice as old as the two children together
solver.add(rosalind - 4 == 2 * ((teo - 4) + (uma - 4)))

# Uma is two years younger than Teo
solver.add(uma == teo - 2)

# In some years' time Rosalind is twice Uma's age
solver.add(years >= 0)
solver.add(rosalind + years == 2 * (uma + years))

if solver.check() == sat:
    model = solver.model()
    print(f"Rosalind {model[rosalind]}, Teo {model[teo]}, Uma {model[uma]}")
    print(f"Twice Uma's age in {model[years]} years")
else:
    print("No solution")
