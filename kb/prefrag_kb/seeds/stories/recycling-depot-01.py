from z3 import BoolSort, Consts, DeclareSort, Exists, ForAll, Function, And, Implies, Not, Solver, sat

Thing = DeclareSort("Thing")
container = Function("container", Thing, BoolSort())
accepted = Function("accepted", Thing, BoolSort())
empty = Function("empty", Thing, BoolSort())
rinsed = Function("rinsed", Thing, BoolSort())
glass_jar = Function("glass_jar", Thing, BoolSort())
green_skip = Function("green_skip", Thing, BoolSort())
held_paint = Function("held_paint", Thing, BoolSort())
pickle_jar, t = Consts("pickle_jar t", Thing)

solver = Solver()
# Being empty and rinsed is necessary for acceptance, not sufficient.
solver.add(ForAll([t], Implies(And(container(t), accepted(t)), And(empty(t), rinsed(t)))))
solver.add(ForAll([t], Implies(And(glass_jar(t), accepted(t)), green_skip(t))))
solver.add(ForAll([t], Implies(held_paint(t), Not(green_skip(t)))))
solver.add(Exists([t], And(container(t), rinsed(t), held_paint(t))))
solver.add(glass_jar(pickle_jar), container(pickle_jar))
solver.add(empty(pickle_jar), rinsed(pickle_jar), Not(held_paint(pickle_jar)))

counterexample = solver.check(Not(green_skip(pickle_jar))) == sat
print("B) No" if counterexample else "A) Yes")
