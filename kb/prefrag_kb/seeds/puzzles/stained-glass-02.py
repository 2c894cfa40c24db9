from z3 import *

piece_sort, (door_panel, fanlight, skylight) = EnumSort("piece", ["door_panel", "fanlight", "skylight"])
colour_sort, (amber, blue, green, red, violet) = EnumSort("colour", ["amber", "blue", "green", "red", "violet"])
pieces = [door_panel, fanlight, skylight]
colours = [amber, blue, green, red, violet]
contains = Function("contains", piece_sort, colour_sort, BoolSort())
p = Const("p", piece_sort)


def n_colours(piece):
    return Sum([If(contains(piece, c), 1, 0) for c in colours])


conditions = []
# two to four colours in a piece
conditions.extend(And(n_colours(x) >= 2, n_colours(x) <= 4) for x in pieces)
# every colour be used in at least one piece
conditions.extend(Exists([p], contains(p, c)) for c in colours)
# the door panel and the fanlight have exactly one colour in common
conditions.append(Sum([If(And(contains(door_panel, c), contains(fanlight, c)), 1, 0) for c in colours]) == 1)
# any piece containing red also contain amber
conditions.append(ForAll([p], Implies(contains(p, red), contains(p, amber))))
# no piece contain both green and violet
conditions.append(Not(Exists([p], And(contains(p, green), contains(p, violet)))))
# blue appear in exactly two of the pieces
conditions.append(Sum([If(contains(x, blue), 1, 0) for x in pieces]) == 2)
# the skylight contain red
conditions.append(contains(skylight, red))
# the skylight contain fewer colours than the door panel
conditions.append(n_colours(skylight) < n_colours(door_panel))
# If the skylight contains blue
conditions.append(contains(skylight, blue))


def is_valid(claim):
    solver = Solver()
    solver.add(conditions)
    solver.add(Not(claim))
    return solver.check() == unsat


def is_exception(result):
    return not result


if is_exception(is_valid(contains(door_panel, red))): print("(A)")
if is_exception(is_valid(contains(fanlight, amber))): print("(B)")
if is_exception(is_valid(n_colours(door_panel) == 4)): print("(C)")
if is_exception(is_valid(n_colours(skylight) == 3)): print("(D)")
if is_exception(is_valid(contains(door_panel, green))): print("(E)")
