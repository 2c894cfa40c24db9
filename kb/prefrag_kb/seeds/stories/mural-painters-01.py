from z3 import *

Person = DeclareSort('Person')
muralist = Function('muralist', Person, BoolSort())
printmaker = Function('printmaker', Person, BoolSort())
artist = Function('artist', Person, BoolSort())
foundry_member = Function('foundry_member', Person, BoolSort())
avoided_outlines = Function('avoided_outlines', Person, BoolSort())
in_pastel_room = Function('in_pastel_room', Person, BoolSort())
studied_under = Function('studied_under', Person, Person, BoolSort())
influenced = Function('influenced', Person, Person, BoolSort())  # the first influenced the second
vance, roake, a, b = Consts('vance roake a b', Person)

story = [
    muralist(vance),
    studied_under(vance, roake),
    printmaker(roake),
    foundry_member(roake),
    ForAll([a], Implies(Or(muralist(a), printmaker(a)), artist(a))),
    ForAll([a, b], Implies(And(artist(a), studied_under(a, b), foundry_member(b)), influenced(b, a))),
    ForAll([a, b], Implies(And(influenced(b, a), printmaker(b)), Not(avoided_outlines(a)))),
    ForAll([a], Implies(And(artist(a), in_pastel_room(a)), avoided_outlines(a))),
    Exists([a], And(muralist(a), in_pastel_room(a))),
]
question = ForAll([a], Implies(muralist(a), in_pastel_room(a)))


def has_model(*formulas):
    s = Solver()
    s.add(*formulas)
    return s.check() == sat


if not has_model(*story, Not(question)):
    print('A')
elif not has_model(*story, question):
    print('B')
else:
    print('C')
