from z3 import *

Otter = DeclareSort("Otter")
ripple, sedge, o = Consts("ripple sedge o", Otter)
isPlayful = Function("isPlayful", Otter, BoolSort())
slidesDownBank = Function("slidesDownBank", Otter, BoolSort())
jugglesPebbles = Function("jugglesPebbles", Otter, BoolSort())
getsMuddy = Function("getsMuddy", Otter, BoolSort())
hidesInReeds = Function("hidesInReeds", Otter, BoolSort())
isPhotographed = Function("isPhotographed", Otter, BoolSort())

f1 = isPlayful(ripple)
f2 = Not(isPlayful(sedge))
r1 = Implies(isPlayful(ripple), Or(slidesDownBank(ripple), jugglesPebbles(ripple)))
r2 = Implies(isPlayful(sedge), Or(slidesDownBank(sedge), jugglesPebbles(sedge)))
r3 = ForAll([o], Implies(slidesDownBank(o), getsMuddy(o)))
f3 = Not(getsMuddy(ripple))
f4 = getsMuddy(sedge)
r4 = Xor(jugglesPebbles(ripple), hidesInReeds(ripple))
r5 = Xor(jugglesPebbles(sedge), hidesInReeds(sedge))
r6 = ForAll([o], Implies(Not(hidesInReeds(o)), isPhotographed(o)))

s = Solver()
s.add(f1, f2, f3, f4, r1, r2, r3, r4, r5, r6)

if s.check(Not(isPhotographed(ripple))) == unsat:
    print("A")
elif s.check(isPhotographed(ripple)) == unsat:
    print("B")
else:
    print("C")
