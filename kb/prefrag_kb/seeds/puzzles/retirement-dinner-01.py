from z3 import *

names = ["Gwen", "Hugo", "Ines", "Jamal", "Kiri", "Lars"]
chair = {n: Int(n) for n in names}


def next_to(a, b):
    gap = Abs(chair[a] - chair[b])
    return Or(gap == 1, gap == 5)  # 5 is the gap between chairs 6 and 1


def opposite(a, b):
    return Abs(chair[a] - chair[b]) == 3


s = Solver()
s.add([And(c >= 1, c <= 6) for c in chair.values()])
s.add(Distinct(*chair.values()))

# Gwen, who is retiring, has chair 1.
s.add(chair["Gwen"] == 1)
# Hugo sits directly opposite Ines.
s.add(opposite("Hugo", "Ines"))
# Jamal refuses to sit beside Kiri.
s.add(Not(next_to("Jamal", "Kiri")))
# Lars sits next to Hugo only if Kiri sits next to Gwen.
s.add(Implies(next_to("Lars", "Hugo"), next_to("Kiri", "Gwen")))

# If Kiri faces Gwen
s.add(opposite("Kiri", "Gwen"))

options = {
    "A": next_to("Hugo", "Gwen"),
    "B": next_to("Jamal", "Gwen"),
    "C": chair["Lars"] == 3,
    "D": next_to("Ines", "Kiri"),
    "E": chair["Jamal"] == 2,
}
for letter, option in options.items():
    s.push()
    s.add(Not(option))
    if s.check() == unsat:
        print(f"({letter})")
    s.pop()
