from z3 import *

Shopper = DeclareSort('Shopper')
Good = DeclareSort('Good')
customer = Function('customer', Shopper, BoolSort())
wealthy = Function('wealthy', Shopper, BoolSort())
pays_duty = Function('pays_duty', Shopper, BoolSort())
spice = Function('spice', Good, BoolSort())
imported = Function('imported', Good, BoolSort())
buys = Function('buys', Shopper, Good, BoolSort())
farida, c = Consts('farida c', Shopper)
saffron, g = Consts('saffron g', Good)

premises = {
    'everyone buys a spice': ForAll(c, Implies(customer(c), Exists(g, And(spice(g), buys(c, g))))),
    'saffron is a spice': spice(saffron),
    'saffron buyers are wealthy': ForAll(c, Implies(buys(c, saffron), wealthy(c))),
    'duty on imports': ForAll([c, g], Implies(And(buys(c, g), spice(g), imported(g)), pays_duty(c))),
    'not all imported': Not(ForAll(g, Implies(spice(g), imported(g)))),
    'farida': And(customer(farida), Not(pays_duty(farida))),
    'saffron is imported': imported(saffron),
}
conclusion = And(Exists(g, And(spice(g), buys(farida, g), Not(imported(g)))), Not(wealthy(farida)))

s = Solver()
for formula in premises.values():
    s.add(formula)
s.add(Not(conclusion))
follows = s.check() == unsat
print('Answer:', 'A' if follows else 'B')
