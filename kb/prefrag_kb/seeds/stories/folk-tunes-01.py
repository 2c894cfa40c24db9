from z3 import *

Tune = DeclareSort('Tune')
Player, (morag, eamon) = EnumSort('Player', ['morag', 'eamon'])
jig = Function('jig', Tune, BoolSort())
reel = Function('reel', Tune, BoolSort())
lament = Function('lament', Tune, BoolSort())
dance_tune = Function('dance_tune', Tune, BoolSort())
minor_key = Function('minor_key', Tune, BoolSort())
at_closing = Function('at_closing', Tune, BoolSort())
knows = Function('knows', Player, Tune, BoolSort())
crooked_stile, t = Consts('crooked_stile t', Tune)

s = Solver()
for kind in (jig, reel):
    s.add(ForAll(t, Implies(kind(t), dance_tune(t))))
s.add(ForAll(t, Implies(lament(t), Not(dance_tune(t)))))
s.add(ForAll(t, Implies(And(dance_tune(t), knows(morag, t)), knows(eamon, t))))
s.add(ForAll(t, Implies(And(minor_key(t), Not(lament(t))), Not(knows(eamon, t)))))
s.add(reel(crooked_stile), knows(morag, crooked_stile))
s.add(ForAll(t, Implies(at_closing(t), minor_key(t))))
s.add(Exists(t, And(lament(t), knows(morag, t))))

played = at_closing(crooked_stile)
tests = [('A', Not(played)), ('B', played)]
print(next((letter for letter, f in tests if s.check(f) == unsat), 'C'))
