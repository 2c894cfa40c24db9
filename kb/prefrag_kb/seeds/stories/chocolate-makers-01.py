from z3 import *

Person = DeclareSort('Person')
odette, pascal, x = Consts('odette pascal x', Person)
Chocolatier = Function('Chocolatier', Person, BoolSort())
TempersByHand = Function('TempersByHand', Person, BoolSort())
UsesMachine = Function('UsesMachine', Person, BoolSort())
HasSlab = Function('HasSlab', Person, BoolSort())
MakesTruffles = Function('MakesTruffles', Person, BoolSort())
MakesBars = Function('MakesBars', Person, BoolSort())
BuysCream = Function('BuysCream', Person, BoolSort())
OpensEarly = Function('OpensEarly', Person, BoolSort())
ShipsAbroad = Function('ShipsAbroad', Person, BoolSort())


def facts():
    return [TempersByHand(odette), Not(TempersByHand(pascal)), Not(UsesMachine(odette)), MakesBars(pascal),
            Chocolatier(odette), Chocolatier(pascal), ShipsAbroad(pascal)]


def personal_rules(p):
    return [
        Implies(TempersByHand(p), HasSlab(p)),
        Implies(MakesBars(p), UsesMachine(p)),
        Implies(BuysCream(p), And(OpensEarly(p), Not(ShipsAbroad(p)))),
    ]


def general_rules():
    return [
        ForAll([x], Implies(And(Chocolatier(x), HasSlab(x)), Or(MakesTruffles(x), MakesBars(x)))),
        ForAll([x], Implies(MakesTruffles(x), BuysCream(x))),
    ]


def clashes(f):
    s = Solver()
    s.add(facts() + personal_rules(odette) + personal_rules(pascal) + general_rules())
    s.add(f)
    return s.check() == unsat


goal = Exists([x], And(Chocolatier(x), OpensEarly(x), Not(UsesMachine(x))))
print('Answer:', 'A' if clashes(Not(goal)) else 'B' if clashes(goal) else 'C')
