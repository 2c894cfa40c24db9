from z3 import Distinct, EnumSort, Function, Implies, Or, Solver, sat

Person, people = EnumSort("Person", ["Anouk", "Bilal", "Cass", "Dara", "Emeka"])
Chore, chores = EnumSort("Chore", ["bins", "bathroom", "hoovering", "dishes", "shopping"])
anouk, bilal, cass, dara, emeka = people
bins, bathroom, hoovering, dishes, shopping = chores
does = Function("does", Person, Chore)

s = Solver()
s.add(Distinct([does(p) for p in people]))
s.add(does(anouk) != bathroom, does(anouk) != bins)
s.add(Or(does(bilal) == shopping, does(cass) == shopping))
s.add(does(dara) != hoovering)
s.add(does(emeka) != bathroom)
s.add(Implies(does(cass) == shopping, does(bilal) == bins))
s.add(Implies(does(dara) == bathroom, does(anouk) == dishes))
s.add(does(cass) != dishes, does(cass) != bathroom)
s.add(does(bilal) != bathroom)
s.add(does(emeka) != bins)

options = []
while s.check() == sat:
    m = s.model()
    picked = [m.eval(does(p), model_completion=True) for p in people]
    options.append(", ".join(f"{p}: {c}" for p, c in zip(people, picked)))
    s.add(Or([does(p) != c for p, c in zip(people, picked)]))

print("pinned down" if len(options) == 1 else f"not pinned down, {len(options)} options")
for option in sorted(options):
    print(option)
