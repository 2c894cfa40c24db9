import z3

Human = z3.DeclareSort('Human')
Animal = z3.DeclareSort('Animal')
dog, husky, beagle, pulls, been_to_class = (
    z3.Function(n, Animal, z3.BoolSort()) for n in ['dog', 'husky', 'beagle', 'pulls', 'been_to_class'])
sore, swims, massaged = (z3.Function(n, Human, z3.BoolSort()) for n in ['sore', 'swims', 'massaged'])
walks, owns = (z3.Function(n, Human, Animal, z3.BoolSort()) for n in ['walks', 'owns'])
petrakis, saoirse, h = z3.Consts('petrakis saoirse h', Human)
a = z3.Const('a', Animal)

his_dog = z3.And(dog(a), owns(petrakis, a))

s = z3.Solver()
s.add(z3.ForAll([h, a], z3.Implies(z3.And(walks(h, a), dog(a), pulls(a)), sore(h))))
s.add(z3.ForAll([a], z3.Implies(z3.Or(husky(a), beagle(a)), dog(a))))
s.add(z3.ForAll([a], z3.Implies(husky(a), pulls(a))))
s.add(z3.ForAll([a], z3.Implies(z3.And(beagle(a), z3.Not(been_to_class(a))), pulls(a))))
s.add(z3.ForAll([a], z3.Implies(his_dog, z3.Or(husky(a), beagle(a)))))
s.add(z3.ForAll([a], z3.Implies(his_dog, z3.Not(been_to_class(a)))))
s.add(z3.Exists([a], z3.And(his_dog, walks(saoirse, a))))
s.add(z3.ForAll([h], z3.Implies(sore(h), z3.Or(z3.Not(swims(h)), massaged(h)))))
s.add(z3.Not(massaged(saoirse)))

if s.check(z3.Not(swims(saoirse))) == z3.unsat:
    print('A')
elif s.check(swims(saoirse)) == z3.unsat:
    print('B')
else:
    print('C')
