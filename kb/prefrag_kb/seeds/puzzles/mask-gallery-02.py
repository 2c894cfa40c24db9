import z3

Mask, (F, G, H, P, Q, X, Y) = z3.EnumSort("Mask", list("FGHPQXY"))
Material, (wood, copper, leather) = z3.EnumSort("Material", ["wood", "copper", "leather"])
MASKS = [F, G, H, P, Q, X, Y]

place = z3.Function("place", Mask, z3.IntSort())
made_of = z3.Function("made_of", Mask, Material)
m, n = z3.Consts("m n", Mask)


def adjacent(a, b):
    return z3.Or(place(a) == place(b) + 1, place(a) == place(b) - 1)


solver = z3.Solver()
solver.add(z3.Distinct([place(k) for k in MASKS]))
solver.add([z3.And(place(k) >= 1, place(k) <= 7) for k in MASKS])
solver.add(made_of(F) == wood, made_of(G) == wood, made_of(H) == wood)
solver.add(made_of(P) == copper, made_of(Q) == copper)
solver.add(made_of(X) == leather, made_of(Y) == leather)

# wooden masks are kept apart
solver.add(z3.ForAll([m, n], z3.Implies(z3.And(made_of(m) == wood, made_of(n) == wood), z3.Not(adjacent(m, n)))))
# copper masks are kept together
solver.add(adjacent(P, Q))
# leather only to the right of G
solver.add(z3.ForAll([m], z3.Implies(made_of(m) == leather, place(G) < place(m))))
# no leather at the right-hand end
solver.add(z3.Not(z3.Exists([m], z3.And(made_of(m) == leather, place(m) == 7))))
# X beside H
solver.add(adjacent(X, H))

# supposition
solver.add(place(F) < place(G))

conclusions = [
    place(P) == 2,
    adjacent(Q, G),
    place(Y) == 5,
    place(H) == 6,
    z3.Exists([m], z3.And(made_of(m) == copper, place(m) == 1)),
]
for letter, conclusion in zip("ABCDE", conclusions):
    solver.push()
    solver.add(z3.Not(conclusion))
    if solver.check() == z3.unsat:
        print(letter)
    solver.pop()
