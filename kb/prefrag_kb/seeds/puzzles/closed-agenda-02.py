from z3 import *

budget, drainage, licensing, markets, tourism = slots = Ints("budget drainage licensing markets tourism")
# is_closed(k): the item in slot k (0 to 4) is heard in closed session
is_closed = Function("is_closed", IntSort(), BoolSort())

base = [Distinct(slots)] + [And(0 <= k, k <= 4) for k in slots]
base += [PbEq([(is_closed(k), 1) for k in range(5)], 2)]
base += [Not(And(is_closed(k), is_closed(k + 1))) for k in range(4)]
base += [Not(is_closed(0))]
base += [is_closed(licensing), licensing < markets]
base += [Or(budget + 2 == tourism, tourism + 2 == budget)]
base += [Not(is_closed(drainage)), budget < drainage]


def possible(*facts):
    s = Solver()
    s.add(*base, *facts)
    return s.check() == sat


answers = [licensing == 3, drainage == budget + 1, is_closed(tourism), markets == licensing + 1, is_closed(budget)]
print(*[letter for letter, a in zip("ABCDE", answers) if possible(tourism < budget, a)])
