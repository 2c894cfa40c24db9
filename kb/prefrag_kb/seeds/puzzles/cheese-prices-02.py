import z3

names = ["brie", "cheddar", "feta", "gouda", "stilton"]
price = {n: z3.Real(f"price_{n}") for n in names}


def cheaper_than(n):
    """How many cheeses cost less than this one."""
    return z3.Sum([z3.If(price[o] < price[n], 1, 0) for o in names if o != n])


s = z3.Solver()
s.add([p > 0 for p in price.values()])
s.add(z3.Distinct(*price.values()))
s.add(price["gouda"] > price["brie"])
s.add(cheaper_than("feta") == 1)
s.add(price["stilton"] < price["brie"])
s.add(price["cheddar"] < price["feta"])

for letter, n in zip("ABCDE", names):
    if s.check(cheaper_than(n) != 2) == z3.unsat:
        print(f"({letter}) the {n}")
