from z3 import *

Record = DeclareSort('Record')
Band = DeclareSort('Band')
Album = Function('Album', Record, BoolSort())
Recorded = Function('Recorded', Band, Record, BoolSort())
FromDundee = Function('FromDundee', Band, BoolSort())
PressedAtTayside = Function('PressedAtTayside', Record, BoolSort())
CassetteOnly = Function('CassetteOnly', Record, BoolSort())
Stocked = Function('Stocked', Record, BoolSort())
HeavyVinyl = Function('HeavyVinyl', Record, BoolSort())
HollisBuys = Function('HollisBuys', Record, BoolSort())
ScratchedSleeve = Function('ScratchedSleeve', Record, BoolSort())
paper_lanterns, r = Consts('paper_lanterns r', Record)
marsh_wrens, b = Consts('marsh_wrens b', Band)

s = Solver()
# "Paper Lanterns" is an album recorded by the Marsh Wrens, a band from Dundee.
s.add(Album(paper_lanterns), Recorded(marsh_wrens, paper_lanterns), FromDundee(marsh_wrens))
# Every album recorded by a band from Dundee was pressed at the Tayside plant or was released only on cassette.
s.add(ForAll([b, r], Implies(And(Album(r), Recorded(b, r), FromDundee(b)), Or(PressedAtTayside(r), CassetteOnly(r)))))
# Albums released only on cassette are not stocked by Groove Cellar.
s.add(ForAll([r], Implies(And(Album(r), CassetteOnly(r)), Not(Stocked(r)))))
# Anything pressed at the Tayside plant is on heavy vinyl.
s.add(ForAll([r], Implies(PressedAtTayside(r), HeavyVinyl(r))))
# Hollis buys every album that is both on heavy vinyl and stocked by Groove Cellar.
s.add(ForAll([r], Implies(And(Album(r), HeavyVinyl(r), Stocked(r)), HollisBuys(r))))
# He buys nothing that has a scratched sleeve.
s.add(ForAll([r], Implies(ScratchedSleeve(r), Not(HollisBuys(r)))))
# Groove Cellar stocks at least one album recorded by the Marsh Wrens.
s.add(Exists([r], And(Album(r), Recorded(marsh_wrens, r), Stocked(r))))


def always(f):
    s.push()
    s.add(Not(f))
    answer = s.check() == unsat
    s.pop()
    return answer


if always(HollisBuys(paper_lanterns)):
    print('(A)')
elif always(Not(HollisBuys(paper_lanterns))):
    print('(B)')
else:
    print('(C)')
