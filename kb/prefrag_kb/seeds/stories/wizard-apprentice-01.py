from z3 import *


class Pupil:
    def __init__(self, name):
        self.apprentice = Bool(name + '_apprentice')
        self.reads_runes = Bool(name + '_reads_runes')
        self.brews = Bool(name + '_brews')
        self.gathers_herbs = Bool(name + '_gathers_herbs')
        self.tends_cauldron = Bool(name + '_tends_cauldron')
        self.singed = Bool(name + '_singed')
        self.allowed_in_tower = Bool(name + '_allowed_in_tower')
        self.sweeps = Bool(name + '_sweeps')


corwin, tamsin = Pupil('corwin'), Pupil('tamsin')

s = Solver()
s.add(Not(corwin.reads_runes), tamsin.reads_runes)
s.add(Xor(corwin.reads_runes, corwin.brews))
for p in (corwin, tamsin):
    s.add(Implies(p.brews, And(p.gathers_herbs, p.tends_cauldron)))
    s.add(Implies(And(p.apprentice, p.tends_cauldron), p.singed))
    s.add(p.apprentice)
s.add(Implies(corwin.allowed_in_tower, Not(corwin.singed)))
s.add(tamsin.allowed_in_tower)
s.add(Or(corwin.allowed_in_tower, corwin.sweeps))

statement = And(corwin.sweeps, corwin.gathers_herbs)
refutable = s.check(Not(statement)) == sat
satisfiable = s.check(statement) == sat
print('(C)' if refutable and satisfiable else '(A)' if satisfiable else '(B)')
