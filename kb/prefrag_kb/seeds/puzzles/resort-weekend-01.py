from z3 import *

Slot, (skipped, saturday, sunday) = EnumSort("Slot", ["skipped", "saturday", "sunday"])
activities = Consts("bike cookery garden massage picnic tennis vineyard", Slot)
bike, cookery, garden, massage, picnic, tennis, vineyard = activities


def booked(activity):
    return activity != skipped


s = Solver()
s.add(Sum([If(a == saturday, 1, 0) for a in activities]) == 2)
s.add(Sum([If(a == sunday, 1, 0) for a in activities]) == 2)
s.add(bike != sunday, vineyard != saturday)
s.add(Implies(booked(cookery), And(booked(garden), garden != cookery)))
s.add(Xor(booked(massage), booked(picnic)))
s.add(Implies(booked(tennis), massage == tennis))
s.add(Implies(Not(booked(vineyard)), booked(bike)))

for letter, activity in zip("ABCDE", [bike, cookery, garden, massage, vineyard]):
    s.push()
    s.add(Not(booked(activity)))
    if s.check() == unsat:
        print(f"({letter})")
    s.pop()
