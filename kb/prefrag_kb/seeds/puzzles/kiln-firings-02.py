from z3 import *

Piece = Datatype("Piece")
for name in ("bowl", "jug", "mug", "platter", "teapot", "urn", "vase"):
    Piece.declare(name)
Piece = Piece.create()
all_pieces = [Piece.bowl, Piece.jug, Piece.mug, Piece.platter, Piece.teapot, Piece.urn, Piece.vase]
fired_in = Function("fired_in", Piece, IntSort())


def pieces_in(firing):
    return Sum([If(fired_in(p) == firing, 1, 0) for p in all_pieces])


s = Solver()
s.add([Or(fired_in(p) == 1, fired_in(p) == 2, fired_in(p) == 3) for p in all_pieces])
s.add([And(pieces_in(k) >= 1, pieces_in(k) <= 3) for k in range(1, 4)])
s.add(fired_in(Piece.jug) < fired_in(Piece.teapot))
s.add(pieces_in(fired_in(Piece.urn)) == 2)
s.add(And(fired_in(Piece.bowl) == fired_in(Piece.mug), fired_in(Piece.bowl) != fired_in(Piece.vase)))
s.add(fired_in(Piece.platter) - fired_in(Piece.vase) == 1)
s.add(Implies(fired_in(Piece.teapot) == 3, fired_in(Piece.bowl) == 1))

second = set()
for p in all_pieces:
    s.push()
    s.add(fired_in(p) == 2)
    if s.check() == sat:
        second.add(str(p))
    s.pop()

options = [
    {"teapot", "vase"},
    {"urn", "vase"},
    {"jug", "teapot", "vase"},
    {"teapot", "urn", "vase"},
    {"platter", "teapot", "urn", "vase"},
]
print("(" + "ABCDE"[options.index(second)] + ")")
