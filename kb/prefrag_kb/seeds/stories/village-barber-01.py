from z3 import *

Person = DeclareSort('Person')
Villager = Function('Villager', Person, BoolSort())
CutsHair = Function('CutsHair', Person, Person, BoolSort())
BornInParish = Function('BornInParish', Person, BoolSort())
MovedAway = Function('MovedAway', Person, BoolSort())
RentsRoom = Function('RentsRoom', Person, BoolSort())
Commutes = Function('Commutes', Person, BoolSort())
silas, v = Consts('silas v', Person)

givens = [
    # Among villagers, Silas's customers are exactly those who don't do it themselves.
    ForAll([v], Implies(Villager(v), CutsHair(silas, v) == Not(CutsHair(v, v)))),
    # Born here and stayed: a villager.
    ForAll([v], Implies(And(BornInParish(v), Not(MovedAway(v))), Villager(v))),
    BornInParish(silas),
    # Those who left rent or commute.
    ForAll([v], Implies(MovedAway(v), Or(RentsRoom(v), Commutes(v)))),
    Not(Commutes(silas)),
    Exists([v], And(Villager(v), CutsHair(v, v))),
]


def answer(claim):
    s = Solver()
    s.add(givens)
    assert s.check() == sat, 'the premises should be consistent'
    if s.check(Not(claim)) == unsat:
        return 'A'
    return 'B' if s.check(claim) == unsat else 'C'


print(answer(RentsRoom(silas)))
