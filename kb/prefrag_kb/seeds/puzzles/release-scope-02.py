from z3 import *

# 1 = in the release, 0 = held back
flags = Ints("autosave comments dark export mentions offline search tags")
autosave, comments, dark, export, mentions, offline, search, tags = flags

s = Solver()
for flag in flags:
    s.add(0 <= flag, flag <= 1)
s.add(Sum(flags) >= 4)
s.add(offline <= comments)
s.add(search + tags + comments <= 2)
s.add(dark + export == 1)
s.add(mentions <= autosave)
s.add(Implies(autosave == 1, And(search == 1, dark == 0)))

pairs = [(mentions, offline), (dark, search), (autosave, tags), (autosave, comments), (export, mentions)]
for n, (one, other) in enumerate(pairs):
    # can both be held back?
    if s.check(one == 0, other == 0) == unsat:
        print("ABCDE"[n])
