from z3 import *

FINCH, HERON, KESTREL = 0, 1, 2
titles = Ints("atlas biography cookbook memoir novel dictionary thriller")
atlas, biography, cookbook, memoir, novel, dictionary, thriller = titles
n_finch, n_heron, n_kestrel = Ints("n_finch n_heron n_kestrel")

s = Solver()
for t in titles:
    s.add(t >= FINCH, t <= KESTREL)

# tally each imprint's list; none is empty
for code, tally in enumerate([n_finch, n_heron, n_kestrel]):
    s.add(tally == Sum([If(t == code, 1, 0) for t in titles]))
    s.add(tally > 0)

s.add(n_heron - n_finch == 1)
s.add(Distinct(atlas, biography))
s.add(thriller == memoir)
s.add(Not(Or(cookbook == KESTREL, novel == HERON)))
s.add(Implies(dictionary == FINCH, atlas == FINCH))
s.add(novel == biography)

premise = n_kestrel > n_heron
claims = [atlas == FINCH, cookbook == HERON, memoir == HERON, dictionary == HERON, n_finch == 2]
for letter, claim in zip("ABCDE", claims):
    if s.check(Not(Implies(premise, claim))) == unsat:
        print(letter)
