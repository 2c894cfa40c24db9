from z3 import *

BLUE, GREEN, RED = range(3)
tiled = [Bool(f"tiled_{i}") for i in range(4)]  # index 0 is house 1; not tiled means slate
door = [Int(f"door_{i}") for i in range(4)]

permission = And(
    And([And(d >= BLUE, d <= RED) for d in door]),
    And([west != east for west, east in zip(door, door[1:])]),
    And([Implies(t, d != RED) for t, d in zip(tiled, door)]),
    Xor(tiled[0], tiled[3]),
    PbEq([(d == GREEN, 1) for d in door], 1),
    tiled[1],
    door[3] != BLUE,
    AtLeast(*tiled, 2),
)


def unique(extra):
    s = Solver()
    s.add(permission, extra)
    if s.check() == unsat:
        return False
    m = s.model()
    s.add(Not(And([v == m.eval(v, model_completion=True) for v in tiled + door])))
    return s.check() == unsat


print("A:", unique(tiled[0]))
print("B:", unique(door[1] == GREEN))
print("C:", unique(Not(tiled[2])))
print("D:", unique(PbEq([(Not(t), 1) for t in tiled], 2)))
print("E:", unique(And(tiled[0], tiled[2])))
