from z3 import *

Collection, (ARMOUR, COINS, FOSSILS, GLASS, TEXTILES) = EnumSort(
    "Collection", ["armour", "coins", "fossils", "glass", "textiles"])
Guide, (MARTA, NILS, OONA) = EnumSort("Guide", ["Marta", "Nils", "Oona"])

N = 5  # tour 0 leaves at 10:00
visits = [Const(f"visits_{i}", Collection) for i in range(N)]
guide = [Const(f"guide_{i}", Guide) for i in range(N)]

s = Solver()
s.add(Distinct(visits))
for who in (MARTA, NILS, OONA):
    s.add(Or([g == who for g in guide]))
s.add([guide[i] != guide[i + 1] for i in range(N - 1)])
s.add([(guide[i] == NILS) == (visits[i] == FOSSILS) for i in range(N)])
s.add(Or([And(visits[i] == GLASS, visits[j] == COINS, guide[i] == guide[j])
          for i in range(N) for j in range(i + 1, N)]))
s.add(guide[0] != OONA)
s.add(Or([And(visits[i] == FOSSILS, visits[i + 1] == ARMOUR) for i in range(N - 1)]))

count = 0
for i in range(N):
    if s.check(visits[i] == TEXTILES) == sat:
        count += 1

for letter, number in [("A", 5), ("B", 1), ("C", 2), ("D", 3), ("E", 4)]:
    if number == count:
        print(f"({letter})")
