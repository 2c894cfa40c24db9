from z3 import *

Fencer, (aurel, bettina, corvin) = EnumSort('Fencer', ['aurel', 'bettina', 'corvin'])
pool = [aurel, bettina, corvin]
beats = Function('beats', Fencer, Fencer, BoolSort())
left_handed = Function('left_handed', Fencer, BoolSort())
bonus = Function('bonus', Fencer, BoolSort())

s = Solver()
for f in pool:
    # nobody beats themselves
    s.add(Not(beats(f, f)))
    # everyone wins a bout
    s.add(Or([beats(f, g) for g in pool]))
    for g in pool:
        # wins go one way
        s.add(Implies(beats(f, g), Not(beats(g, f))))
        # bonus for beating a left-hander
        s.add(Implies(And(beats(f, g), left_handed(g)), bonus(f)))
s.add(Not(beats(aurel, corvin)))
s.add(left_handed(bettina))

claim = Or(And([Not(beats(f, corvin)) for f in pool]), Not(bonus(aurel)))

holds = s.check(claim) == sat
fails = s.check(Not(claim)) == sat
print({(True, False): '(A)', (False, True): '(B)', (True, True): '(C)'}[holds, fails])
