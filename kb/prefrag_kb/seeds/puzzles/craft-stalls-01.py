from z3 import *

applicants = Bools("basketmaker candlemaker engraver jeweller leatherworker potter weaver")
basketmaker, candlemaker, engraver, jeweller, leatherworker, potter, weaver = applicants

opt = Optimize()
opt.add(Implies(basketmaker, And(weaver, Not(leatherworker))))
opt.add(Implies(Not(candlemaker), jeweller))
opt.add(Implies(engraver, jeweller))
opt.add(Not(And(jeweller, weaver)))
opt.add(Implies(potter, Or(basketmaker, engraver)))
opt.add(Or(leatherworker, potter))

stalls = Sum([If(a, 1, 0) for a in applicants])
opt.maximize(stalls)
assert opt.check() == sat
most = opt.model().eval(stalls).as_long()

for letter, number in zip("ABCDE", [3, 4, 5, 6, 7]):
    if number == most:
        print(f"{letter}) {number}")
