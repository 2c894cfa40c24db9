from z3 import *

# The empty cottage is treated as a sixth tenant.
tenants = Ints("evans haddad nolan reid sato empty")
evans, haddad, nolan, reid, sato, empty = tenants


def next_door(a, b):
    return Or(a - b == 1, b - a == 1)


s = Solver()
s.add(Distinct(tenants))
s.add([And(t >= 1, t <= 6) for t in tenants])
s.add(empty != 1, empty != 6)
s.add(next_door(haddad, empty))
s.add(Not(next_door(evans, reid)))
s.add(nolan % 2 == 0)
s.add(sato < nolan, nolan < reid)

could_be_empty = set()
while s.check() == sat:
    number = s.model()[empty].as_long()
    could_be_empty.add(number)
    s.add(empty != number)

options = {"A": {4, 5}, "B": {3, 4}, "C": {2, 4, 5}, "D": {3, 4, 5}, "E": {2, 3, 4, 5}}
print(next(letter for letter, numbers in options.items() if numbers == could_be_empty))
