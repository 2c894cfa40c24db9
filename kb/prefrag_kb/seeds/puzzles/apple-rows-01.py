from z3 import *

trees_sort, (Ashmead, Blenheim, Cox, Discovery, Egremont, Fiesta, Gala) = EnumSort(
    "trees", ["Ashmead", "Blenheim", "Cox", "Discovery", "Egremont", "Fiesta", "Gala"])
trees = [Ashmead, Blenheim, Cox, Discovery, Egremont, Fiesta, Gala]
row = Function("row", trees_sort, IntSort())

pre_conditions = []
# Each tree goes into exactly one row, and every row receives at least two trees.
t = Const("t", trees_sort)
pre_conditions.append(ForAll([t], And(row(t) >= 1, row(t) <= 3)))
for r in range(1, 4):
    pre_conditions.append(Sum([If(row(x) == r, 1, 0) for x in trees]) >= 2)
# The Ashmead is in a higher-numbered row than the Blenheim.
pre_conditions.append(row(Ashmead) > row(Blenheim))
# The Cox and the Fiesta are in the same row as each other.
pre_conditions.append(row(Cox) == row(Fiesta))
# The Discovery shares a row with neither the Egremont nor the Ashmead.
pre_conditions.append(And(row(Discovery) != row(Egremont), row(Discovery) != row(Ashmead)))
# Unless the Gala is in row 1, the Egremont is in row 3.
pre_conditions.append(Implies(row(Gala) != 1, row(Egremont) == 3))
# The Cox is not in row 3.
pre_conditions.append(row(Cox) != 3)


def is_valid(option):
    solver = Solver()
    solver.add(pre_conditions)
    solver.add(Not(option))
    return solver.check() == unsat


if is_valid(row(Ashmead) == 3): print("(A)")
if is_valid(row(Blenheim) == 1): print("(B)")
if is_valid(row(Discovery) == 2): print("(C)")
if is_valid(row(Egremont) == 3): print("(D)")
if is_valid(row(Fiesta) == 2): print("(E)")
