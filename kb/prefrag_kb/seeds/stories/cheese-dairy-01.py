import z3

Cheese = z3.DeclareSort("Cheese")


def prop(name):
    return z3.Function(name, Cheese, z3.BoolSort())


sold_by_dairy = prop("sold_by_dairy")
goat_milk = prop("goat_milk")
ewe_milk = prop("ewe_milk")
leaf_wrapped = prop("leaf_wrapped")
waxed = prop("waxed")
sent_to_market = prop("sent_to_market")
aged_a_year = prop("aged_a_year")
c = z3.Const("c", Cheese)
dunnock = z3.Const("little_dunnock", Cheese)

premises = [
    z3.ForAll([c], z3.Implies(sold_by_dairy(c), z3.Or(goat_milk(c), ewe_milk(c)))),
    z3.ForAll([c], z3.Implies(z3.And(sold_by_dairy(c), ewe_milk(c)), z3.Not(leaf_wrapped(c)))),
    z3.ForAll([c], z3.Implies(sent_to_market(c), z3.Or(leaf_wrapped(c), waxed(c)))),
    z3.ForAll([c], z3.Implies(waxed(c), aged_a_year(c))),
    sold_by_dairy(dunnock),
    z3.Not(aged_a_year(dunnock)),
    sent_to_market(dunnock),
]
claim = z3.Not(goat_milk(dunnock))


def possible(extra):
    s = z3.Solver()
    s.add(premises)
    s.add(extra)
    return s.check() == z3.sat


if not possible(z3.Not(claim)):
    print("Answer: A")
elif not possible(claim):
    print("Answer: B")
else:
    print("Answer: C")
