from z3 import *

Poem, (Dusk, Ember, Frost, Harvest, Lantern, Solstice, Thistle) = EnumSort(
    "Poem", ["Dusk", "Ember", "Frost", "Harvest", "Lantern", "Solstice", "Thistle"])
page = [Const(f"page_{n}", Poem) for n in range(1, 6)]


def printed(poem):
    return Or([p == poem for p in page])


def before(first, second):
    return Or([And(page[i] == first, page[j] == second) for i in range(5) for j in range(i + 1, 5)])


s = Solver()
s.add(Distinct(page))
s.add(Or(page[0] == Ember, page[-1] == Ember))
s.add(Implies(printed(Dusk), Or([And(page[i] == Dusk, page[i + 1] == Lantern) for i in range(4)])))
s.add(Not(And(printed(Frost), printed(Solstice))))
s.add(Or(page[2] == Harvest, page[2] == Thistle))
s.add(Implies(printed(Harvest), before(Solstice, Harvest)))
s.add(Implies(And(printed(Thistle), printed(Lantern)), before(Thistle, Lantern)))

orders = {
    "A": [Solstice, Thistle, Harvest, Lantern, Ember],
    "B": [Ember, Frost, Thistle, Lantern, Dusk],
    "C": [Dusk, Lantern, Thistle, Frost, Ember],
    "D": [Ember, Harvest, Thistle, Solstice, Lantern],
    "E": [Ember, Solstice, Harvest, Frost, Thistle],
}
for letter, order in orders.items():
    if s.check([p == poem for p, poem in zip(page, order)]) == sat:
        print("Answer:", letter)
