from z3 import And, Distinct, If, Implies, Int, Optimize, Or, Sum, sat

BARLEY, CHOWDER, LENTIL, MINESTRONE, PUMPKIN = range(5)
RYE, SOURDOUGH = 0, 1
WEEK = range(5)  # Monday is 0


def build():
    soup = [Int(f"soup_{d}") for d in WEEK]
    bread = [Int(f"bread_{d}") for d in WEEK]
    o = Optimize()
    o.add(Distinct(soup))
    for d in WEEK:
        o.add(soup[d] >= BARLEY, soup[d] <= PUMPKIN)
        o.add(Or(bread[d] == RYE, bread[d] == SOURDOUGH))
        # fixed pairings
        o.add(Implies(soup[d] == CHOWDER, bread[d] == SOURDOUGH))
        o.add(Implies(soup[d] == LENTIL, bread[d] == RYE))
    # no rye twice in a row
    for d in range(4):
        o.add(Or(bread[d] != RYE, bread[d + 1] != RYE))
    # barley, then lentil later on
    o.add(Or([And(soup[i] == BARLEY, soup[j] == LENTIL) for j in WEEK for i in range(j)]))
    # chowder, then pumpkin the next day
    o.add(Or([And(soup[d] == CHOWDER, soup[d + 1] == PUMPKIN) for d in range(4)]))
    # Monday and Thursday match
    o.add(bread[0] == bread[3])
    # a Friday minestrone needs rye
    o.add(Implies(soup[4] == MINESTRONE, bread[4] == RYE))
    return o, bread


def main():
    o, bread = build()
    sourdough_days = Sum([If(b == SOURDOUGH, 1, 0) for b in bread])
    o.minimize(sourdough_days)
    if o.check() == sat:
        fewest = o.model().eval(sourdough_days).as_long()
        print("Answer:", {1: "A", 2: "B", 3: "C", 4: "D", 5: "E"}[fewest])


if __name__ == "__main__":
    main()
