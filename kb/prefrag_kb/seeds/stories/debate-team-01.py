import z3

D = z3.DeclareSort("Debater")
imogen, kofi, lars, d = z3.Consts("imogen kofi lars d", D)
preds = {}
for n in "reads cites anticipates quick rebuts first last wins".split():
    preds[n] = z3.Function(n, D, z3.BoolSort())


def holds(name, who):
    return preds[name](who)


s = z3.Solver()
s.add(holds("reads", imogen))
s.add(z3.Not(holds("reads", kofi)))
s.add(z3.Implies(holds("reads", imogen), z3.And(holds("cites", imogen), holds("anticipates", imogen))))
s.add(z3.Implies(holds("reads", kofi), z3.And(holds("cites", kofi), holds("anticipates", kofi))))
s.add(z3.ForAll([d], z3.Implies(z3.Or(holds("anticipates", d), holds("quick", d)), holds("rebuts", d))))
s.add(holds("quick", kofi))
s.add(z3.Xor(holds("first", imogen), holds("last", imogen)))
s.add(z3.Xor(holds("first", kofi), holds("last", kofi)))
s.add(z3.Implies(z3.And(holds("rebuts", imogen), holds("last", imogen)), holds("wins", imogen)))
s.add(z3.Implies(z3.And(holds("rebuts", kofi), holds("last", kofi)), holds("wins", kofi)))
s.add(z3.Not(holds("first", kofi)))
s.add(holds("first", lars))
s.add(z3.Implies(holds("cites", lars), z3.Not(holds("quick", lars))))

goal = holds("wins", imogen)
entailed = s.check(z3.Not(goal)) == z3.unsat
contradicted = s.check(goal) == z3.unsat
print("Answer:", "A" if entailed else ("B" if contradicted else "C"))
