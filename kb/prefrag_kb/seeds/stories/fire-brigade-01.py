from z3 import *

Firefighter = DeclareSort('Firefighter')
noemi, gus, f = Consts('noemi gus f', Firefighter)


def P(name):
    return Function(name, Firefighter, BoolSort())


Afraid, Drives, Climbs, HeavyLicence = P('Afraid'), P('Drives'), P('Climbs'), P('HeavyLicence')
LeadsRescues, Trains, VisitsSchools = P('LeadsRescues'), P('Trains'), P('VisitsSchools')
Stickers, Respected = P('Stickers'), P('Respected')

premises = [
    ("Noemi is not afraid of heights.", Not(Afraid(noemi))),
    ("Gus is afraid of heights.", Afraid(gus)),
    ("Noemi either drives the engine or climbs the ladder, but not both.", Xor(Drives(noemi), Climbs(noemi))),
    ("Gus either drives the engine or climbs the ladder, but not both.", Xor(Drives(gus), Climbs(gus))),
    ("Anyone who drives the engine holds a heavy licence.", ForAll([f], Implies(Drives(f), HeavyLicence(f)))),
    ("Noemi does not hold a heavy licence.", Not(HeavyLicence(noemi))),
    ("If Noemi climbs the ladder and is not afraid of heights, then she leads rescues.",
     Implies(And(Climbs(noemi), Not(Afraid(noemi))), LeadsRescues(noemi))),
    ("If Gus climbs the ladder and is not afraid of heights, then he leads rescues.",
     Implies(And(Climbs(gus), Not(Afraid(gus))), LeadsRescues(gus))),
    ("Everyone who leads rescues trains recruits or visits schools.",
     ForAll([f], Implies(LeadsRescues(f), Or(Trains(f), VisitsSchools(f))))),
    ("If Noemi visits schools, then she holds a heavy licence.", Implies(VisitsSchools(noemi), HeavyLicence(noemi))),
    ("If Gus visits schools, then he hands out stickers.", Implies(VisitsSchools(gus), Stickers(gus))),
    ("Gus does not train recruits.", Not(Trains(gus))),
    ("If Noemi trains recruits, then she is respected.", Implies(Trains(noemi), Respected(noemi))),
    ("Gus is respected.", Respected(gus)),
]

s = Solver()
for text, formula in premises:
    s.assert_and_track(formula, text)

if s.check(Not(Respected(noemi))) == unsat:
    print('(A)')
elif s.check(Respected(noemi)) == unsat:
    print('(B)')
else:
    print('(C)')
