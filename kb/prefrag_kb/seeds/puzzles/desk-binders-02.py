from z3 import And, Consts, Distinct, EnumSort, Or, Solver, unsat

Binder, binders = EnumSort("Binder", ["amber", "grey", "navy", "pink", "teal"])
amber, grey, navy, pink, teal = binders
shelf = Consts("first second third fourth fifth", Binder)

solver = Solver()
solver.add(Distinct(shelf))
solver.add(Or([And(shelf[i] == navy, shelf[j] == amber) for i in range(5) for j in range(i + 1, 5)]))  # 1
solver.add(shelf[-1] == teal)  # 2
solver.add(Or([And(left == grey, right == pink) for left, right in zip(shelf, shelf[1:])]))  # 3
solver.add(shelf[1] == amber)  # 4

for letter, binder in zip("ABCDE", binders):
    if solver.check(shelf[2] != binder) == unsat:
        print(f"Answer: {letter}")
