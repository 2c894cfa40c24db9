from z3 import *

P = DeclareSort('P')
WritesTo = Function('WritesTo', P, P, BoolSort())
LivesAbroad = Function('LivesAbroad', P, BoolSort())
BuysStamps = Function('BuysStamps', P, BoolSort())
ShortOfEnvelopes = Function('ShortOfEnvelopes', P, BoolSort())
InClub = Function('InClub', P, BoolSort())
CollectsPostcards = Function('CollectsPostcards', P, BoolSort())
Noor, Gethin, Mali = Consts('Noor Gethin Mali', P)
x, y = Consts('x y', P)

s = Solver()
# If one person writes to another, the second writes back to the first.
s.add(ForAll([x, y], Implies(WritesTo(x, y), WritesTo(y, x))))
# Everybody who writes to someone living abroad buys airmail stamps.
s.add(ForAll([x], Implies(Exists([y], And(WritesTo(x, y), LivesAbroad(y))), BuysStamps(x))))
# Nobody who buys airmail stamps is short of envelopes.
s.add(ForAll([x], Implies(BuysStamps(x), Not(ShortOfEnvelopes(x)))))
# Noor lives abroad and writes to every member of the Thursday club.
s.add(LivesAbroad(Noor), ForAll([x], Implies(InClub(x), WritesTo(Noor, x))))
# Gethin and his sister Mali are members of the Thursday club.
s.add(InClub(Gethin), InClub(Mali))
# Some members of the club collect postcards.
s.add(Exists([x], And(InClub(x), CollectsPostcards(x))))


def consistent_with(f):
    s.push()
    s.add(f)
    ok = s.check() == sat
    s.pop()
    return ok


claim = And(Exists([x], And(CollectsPostcards(x), InClub(x))),
            Or(ShortOfEnvelopes(Gethin), ShortOfEnvelopes(Mali)))
if not consistent_with(claim):
    print('(B)')
elif not consistent_with(Not(claim)):
    print('(A)')
else:
    print('(C)')
