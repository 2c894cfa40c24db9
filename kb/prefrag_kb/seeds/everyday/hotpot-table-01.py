from z3 import *

N = 6
guests = Wen, Aiko, Boris, Chidi, Dolores, Ferran = Ints("Wen Aiko Boris Chidi Dolores Ferran")


def clockwise_from(a, b, steps=1):
    """b sits that many seats clockwise from a"""
    return b == (a + steps) % N


def beside(a, b):
    return Or(clockwise_from(a, b), clockwise_from(b, a))


s = Solver()
s.add([And(g >= 0, g < N) for g in guests])
s.add(Distinct(guests))
s.add(Wen == 0)

s.add(Not(beside(Aiko, Boris)))
s.add(clockwise_from(Chidi, Dolores, N // 2))
s.add(Not(beside(Ferran, Wen)))
s.add(Not(clockwise_from(Boris, Chidi)))

aiko_seats = []
while s.check() == sat:
    m = s.model()
    aiko_seats.append(m[Aiko].as_long())
    s.add(Or([g != m[g] for g in guests]))

print("seatings:", len(aiko_seats))
print("Aiko:", sorted(set(aiko_seats)))
