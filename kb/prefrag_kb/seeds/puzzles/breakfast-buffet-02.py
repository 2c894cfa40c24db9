import z3 as z

eggs, kippers, oatmeal = hot = z.Bools("eggs kippers oatmeal")
brioche, croissants, muffins = baked = z.Bools("brioche croissants muffins")
figs, grapefruit, pears = fruit = z.Bools("figs grapefruit pears")


def exactly(n, items):
    return z.PbEq([(item, 1) for item in items], n)


buffet = z.And(
    exactly(6, hot + baked + fruit),
    z.Implies(z.And(hot), exactly(1, fruit)),
    z.AtLeast(*baked, 2),
    z.Not(z.And(grapefruit, kippers)),
    z.Implies(z.Not(figs), z.Not(croissants)),
    z.Not(z.And(oatmeal, muffins, eggs)),
    z.Not(z.And(pears, z.Not(oatmeal))),
)


def follows(conclusion):
    s = z.Solver()
    s.add(buffet, z.Not(brioche), z.Not(conclusion))
    return s.check() == z.unsat


for letter, item in {"A": oatmeal, "B": figs, "C": grapefruit, "D": muffins, "E": pears}.items():
    if not follows(item):
        print(f"Answer: ({letter})")
