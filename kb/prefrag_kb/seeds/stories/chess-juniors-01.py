from z3 import *

Junior = DeclareSort('Junior')
Yusuf, Zofia, Wren, j = Consts('Yusuf Zofia Wren j', Junior)
StudiesEndgames = Function('StudiesEndgames', Junior, BoolSort())
StudiesOpenings = Function('StudiesOpenings', Junior, BoolSort())
Patient = Function('Patient', Junior, BoolSort())
Reckless = Function('Reckless', Junior, BoolSort())
SacrificesQueen = Function('SacrificesQueen', Junior, BoolSort())
SeesMate = Function('SeesMate', Junior, BoolSort())
WinsGame = Function('WinsGame', Junior, BoolSort())
OffersDraw = Function('OffersDraw', Junior, BoolSort())
MovesUp = Function('MovesUp', Junior, BoolSort())
LeavesClub = Function('LeavesClub', Junior, BoolSort())

s = Solver()

# --- Yusuf ---
s.add(StudiesEndgames(Yusuf))
s.add(Implies(StudiesEndgames(Yusuf), Patient(Yusuf)))
s.add(Xor(Patient(Yusuf), Reckless(Yusuf)))
s.add(SacrificesQueen(Yusuf))
s.add(Implies(SeesMate(Yusuf), And(WinsGame(Yusuf), Not(OffersDraw(Yusuf)))))
s.add(Xor(MovesUp(Yusuf), LeavesClub(Yusuf)))

# --- Zofia ---
s.add(StudiesOpenings(Zofia))
s.add(Implies(StudiesEndgames(Zofia), Patient(Zofia)))
s.add(Not(MovesUp(Zofia)))
s.add(Implies(StudiesOpenings(Zofia), Not(Reckless(Zofia))))

# --- Wren ---
s.add(Not(StudiesEndgames(Wren)))
s.add(Xor(Patient(Wren), Reckless(Wren)))
s.add(SacrificesQueen(Wren))
s.add(Implies(SeesMate(Wren), And(WinsGame(Wren), Not(OffersDraw(Wren)))))
s.add(OffersDraw(Wren))

# --- everybody ---
s.add(ForAll([j], Implies(SacrificesQueen(j), Or(Reckless(j), SeesMate(j)))))
s.add(ForAll([j], Implies(WinsGame(j), MovesUp(j))))

statement = And(Not(LeavesClub(Yusuf)), Not(Patient(Wren)))
if s.check(Not(statement)) == unsat:
    print('(A)')
elif s.check(statement) == unsat:
    print('(B)')
else:
    print('(C)')
