from z3 import *

b, c, e, j, l, p, w = xs = Bools("b c e j l p w")
rules = And(
    Implies(b, And(w, Not(l))),  # basketmaker
    Or(c, j),                    # candlemaker or jeweller
    Or(Not(e), j),               # engraver needs jeweller
    Not(And(j, w)),              # jeweller / weaver clash
    Implies(p, Or(b, e)),        # potter
    Or(l, p),                    # leatherworker or potter
)
refused = {"A": "bclw", "B": "bejl", "C": "cejl", "D": "bep", "E": "ejp"}
for k, out in refused.items():
    s = Solver()
    s.add(rules, *[Not(x) if str(x) in out else x for x in xs])
    if s.check() == sat:
        print(k)
