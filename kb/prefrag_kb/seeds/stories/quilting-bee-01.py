from z3 import *

Entity = DeclareSort('Entity')
SavesScraps = Function('SavesScraps', Entity, BoolSort())
BuysRemnants = Function('BuysRemnants', Entity, BoolSort())
SewsPatchwork = Function('SewsPatchwork', Entity, BoolSort())
StitchesByHand = Function('StitchesByHand', Entity, BoolSort())
UsesThimble = Function('UsesThimble', Entity, BoolSort())
OwnsTreadle = Function('OwnsTreadle', Entity, BoolSort())
FinishesBeforeWinter = Function('FinishesBeforeWinter', Entity, BoolSort())
maud, edie, x = Consts('maud edie x', Entity)

kb = [
    # Maud saves scraps.
    SavesScraps(maud),
    # Everyone who saves scraps or buys remnants sews patchwork.
    ForAll([x], Implies(Or(SavesScraps(x), BuysRemnants(x)), SewsPatchwork(x))),
    # Edie does not sew patchwork.
    Not(SewsPatchwork(edie)),
    # If Maud stitches by hand, then she uses a thimble.
    Implies(StitchesByHand(maud), UsesThimble(maud)),
    # If Edie stitches by hand, then she uses a thimble.
    Implies(StitchesByHand(edie), UsesThimble(edie)),
    # Maud uses a thimble.
    UsesThimble(maud),
    # Maud either stitches by hand or owns a treadle machine, but not both.
    Xor(StitchesByHand(maud), OwnsTreadle(maud)),
    # Edie either stitches by hand or owns a treadle machine, but not both.
    Xor(StitchesByHand(edie), OwnsTreadle(edie)),
    # Edie does not use a thimble.
    Not(UsesThimble(edie)),
    # Anyone who sews patchwork and owns a treadle machine finishes before winter.
    ForAll([x], Implies(And(SewsPatchwork(x), OwnsTreadle(x)), FinishesBeforeWinter(x))),
]


def status(extra):
    s = Solver()
    s.add(*kb, extra)
    return s.check()


query = FinishesBeforeWinter(maud)
if status(Not(query)) == unsat:
    print('A) True')
elif status(query) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
