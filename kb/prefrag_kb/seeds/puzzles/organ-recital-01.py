from z3 import *

Piece, (fugue, gigue, hymn, lament, march, pavane, toccata) = EnumSort(
    "Piece", ["fugue", "gigue", "hymn", "lament", "march", "pavane", "toccata"])
pieces = [fugue, gigue, hymn, lament, march, pavane, toccata]
played = Function("played", Piece, IntSort())

conditions = []
p = Const("p", Piece)
conditions.append(ForAll([p], And(1 <= played(p), played(p) <= 7)))
conditions.append(Distinct([played(x) for x in pieces]))

# The toccata either opens or closes the recital.
conditions.append(Or(played(toccata) == 1, played(toccata) == 7))
# The fugue is played at some point before both the gigue and the march.
conditions.append(And(played(fugue) < played(gigue), played(fugue) < played(march)))
# Exactly one piece separates the hymn from the lament.
conditions.append(Abs(played(hymn) - played(lament)) == 2)
# Unless the pavane opens the recital, it comes immediately after the gigue.
conditions.append(Implies(played(pavane) != 1, played(pavane) == played(gigue) + 1))
# The lament is played later than the march but earlier than the gigue.
conditions.append(And(played(lament) > played(march), played(lament) < played(gigue)))


def is_possible(order):
    solver = Solver()
    solver.add(conditions)
    solver.add([played(x) == i + 1 for i, x in enumerate(order)])
    return solver.check() == sat


if is_possible([fugue, hymn, march, lament, gigue, toccata, pavane]): print("(A)")
if is_possible([pavane, fugue, march, hymn, lament, gigue, toccata]): print("(B)")
if is_possible([pavane, fugue, march, lament, gigue, hymn, toccata]): print("(C)")
if is_possible([toccata, hymn, march, lament, fugue, gigue, pavane]): print("(D)")
if is_possible([toccata, fugue, march, lament, gigue, hymn, pavane]): print("(E)")
