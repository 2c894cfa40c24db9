from z3 import *

Dish, (artichoke, beetroot, crab, duck, eel, fennel, gnocchi) = EnumSort(
    "Dish", ["artichoke", "beetroot", "crab", "duck", "eel", "fennel", "gnocchi"])
course = Function("course", IntSort(), Dish)
courses = [1, 2, 3, 4, 5]


def served(dish):
    return Or([course(n) == dish for n in courses])


s = Solver()
s.add(Distinct([course(n) for n in courses]))

# Duck is on the menu, as either the fourth or the fifth course.
s.add(Or(course(4) == duck, course(5) == duck))

# Crab and eel are not both served.
s.add(Not(And(served(crab), served(eel))))

# If beetroot is served, fennel is served as the very next course.
s.add(Implies(served(beetroot), Or([And(course(n) == beetroot, course(n + 1) == fennel) for n in range(1, 5)])))

# Gnocchi, if served at all, is the third course.
s.add(Implies(served(gnocchi), course(3) == gnocchi))

# Artichoke is served only if crab is served at some point before it.
s.add(Implies(served(artichoke),
              Or([And(course(i) == crab, course(j) == artichoke) for i in courses for j in courses if i < j])))

# Question: eel is served.
s.add(served(eel))

answers = [course(1) == beetroot, course(4) == duck, course(4) == eel, served(artichoke), Not(served(gnocchi))]
for idx, answer in enumerate(answers):
    s.push()
    s.add(Not(answer))
    if s.check() == unsat:
        print("(" + "ABCDE"[idx] + ")")
    s.pop()
