from z3 import *

Plant = DeclareSort('Plant')
Cactus = Function('Cactus', Plant, BoolSort())
Succulent = Function('Succulent', Plant, BoolSort())
StoresInLeaves = Function('StoresInLeaves', Plant, BoolSort())
StoresInStem = Function('StoresInStem', Plant, BoolSort())
ToleratesWet = Function('ToleratesWet', Plant, BoolSort())
InBogGarden = Function('InBogGarden', Plant, BoolSort())
Fern = Function('Fern', Plant, BoolSort())
NeedsShade = Function('NeedsShade', Plant, BoolSort())
specimen, x = Consts('specimen x', Plant)


def all_(A, B):
    return ForAll([x], Implies(A(x), B(x)))


def no_(A, B):
    return Not(Exists([x], And(A(x), B(x))))


s = Solver()
# All cacti are succulents, but not all succulents are cacti.
s.add(all_(Cactus, Succulent), Not(all_(Succulent, Cactus)))
# Succulents store water in their leaves or in their stems.
s.add(ForAll([x], Implies(Succulent(x), Or(StoresInLeaves(x), StoresInStem(x)))))
# No plant that stores water in its stem tolerates waterlogged soil.
s.add(no_(StoresInStem, ToleratesWet))
# Plants that store water in their leaves are not cacti.
s.add(no_(StoresInLeaves, Cactus))
# Everything growing in the bog garden tolerates waterlogged soil.
s.add(all_(InBogGarden, ToleratesWet))
# The specimen that Imelda donated is either a cactus or a fern.
s.add(Xor(Cactus(specimen), Fern(specimen)))
# If it is a fern, then it needs shade.
s.add(Implies(Fern(specimen), NeedsShade(specimen)))

c = And(InBogGarden(specimen), Not(NeedsShade(specimen)))
if s.check(Not(c)) == unsat:
    print('(A)')
elif s.check(c) == unsat:
    print('(B)')
else:
    print('(C)')
