import z3

anouk, bashir, cleo, dmitri, esme, farid = shows = z3.Ints("anouk bashir cleo dmitri esme farid")

s = z3.Solver()
s.add(z3.Distinct(shows))
s.add([z3.Or([show == h for h in range(5, 11)]) for show in shows])
s.add(bashir - anouk >= 2)
s.add(z3.Not(z3.Or(cleo == 10, farid == 10)))
s.add(z3.Abs(dmitri - esme) == 1)
s.add(z3.Implies(cleo < anouk, esme == 9))
s.add(z3.Not(farid < 7))

# Collect Bashir's hours, ruling each one out once it has been seen.
hours = []
while s.check() == z3.sat:
    found = s.model()[bashir].as_long()
    hours.append(found)
    s.add(bashir != found)

choices = [[10], [9, 10], [7, 8, 10], [8, 9, 10], [7, 8, 9, 10]]
print("ABCDE"[choices.index(sorted(hours))])
