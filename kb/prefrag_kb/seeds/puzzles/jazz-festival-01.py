from z3 import *

bands_sort, (Indigo, Juniper, Kestrel, Lantern, Mosaic, Nomad) = EnumSort(
    "bands", ["Indigo", "Juniper", "Kestrel", "Lantern", "Mosaic", "Nomad"])
styles_sort, (acoustic, electric) = EnumSort("styles", ["acoustic", "electric"])
bands = [Indigo, Juniper, Kestrel, Lantern, Mosaic, Nomad]
position = Function("position", bands_sort, IntSort())
style = Function("style", bands_sort, styles_sort)

pre_conditions = [Distinct([position(b) for b in bands])]
pre_conditions += [And(position(b) >= 1, position(b) <= 6) for b in bands]

# Exactly two of the sets are acoustic, and those two are not consecutive.
pre_conditions.append(Sum([If(style(b) == acoustic, 1, 0) for b in bands]) == 2)
x, y = Consts("x y", bands_sort)
pre_conditions.append(ForAll([x, y], Implies(And(style(x) == acoustic, style(y) == acoustic),
                                             position(x) + 1 != position(y))))
# The last set is electric.
pre_conditions.append(ForAll([x], Implies(position(x) == 6, style(x) == electric)))
# Kestrel plays an acoustic set at some time after Mosaic has played.
pre_conditions.append(And(style(Kestrel) == acoustic, position(Kestrel) > position(Mosaic)))
# Indigo plays immediately before Nomad.
pre_conditions.append(position(Indigo) == position(Nomad) - 1)
# Any band that plays before Juniper plays an electric set.
pre_conditions.append(ForAll([x], Implies(position(x) < position(Juniper), style(x) == electric)))
# Lantern plays third or else sixth.
pre_conditions.append(Or(position(Lantern) == 3, position(Lantern) == 6))

# If the fourth set is acoustic
pre_conditions.append(Or([And(position(b) == 4, style(b) == acoustic) for b in bands]))


def is_valid(option_constraints):
    solver = Solver()
    solver.add(pre_conditions)
    solver.add(Not(option_constraints))
    return solver.check() == unsat


if is_valid(position(Juniper) == 1): print("(A)")
if is_valid(style(Mosaic) == electric): print("(B)")
if is_valid(Or([And(position(b) == 2, style(b) == acoustic) for b in bands])): print("(C)")
if is_valid(position(Nomad) == 6): print("(D)")
if is_valid(style(Lantern) == acoustic): print("(E)")
