from z3 import *

Swimmer, swimmers = EnumSort("Swimmer", ["Maeve", "Noor", "Odile", "Priya", "Rosa", "Sunny"])
Maeve, Noor, Odile, Priya, Rosa, Sunny = swimmers
lane = Function("lane", Swimmer, IntSort())
empty = Int("empty")

s = Solver()
all_lanes = [lane(x) for x in swimmers] + [empty]
s.add(Distinct(all_lanes))
s.add([And(n >= 1, n <= 7) for n in all_lanes])

s.add(empty != 1, empty != 7)  # The empty lane is not one of the two outside lanes.
s.add(Abs(lane(Maeve) - empty) == 1)  # Maeve swims in a lane adjacent to the empty one.
s.add(lane(Noor) == 2 * lane(Odile))  # Noor's lane number is exactly twice Odile's.
s.add(lane(Priya) < lane(Rosa))  # Priya has a lower-numbered lane than Rosa does.
s.add(lane(Sunny) % 2 == 1, Abs(lane(Sunny) - lane(Noor)) != 1)  # Sunny: odd lane, away from Noor.


def is_accurate_list(listed):
    return all((s.check(empty == n) == sat) == (n in listed) for n in range(1, 8))


if is_accurate_list([3, 5]): print("(A)")
if is_accurate_list([4, 5, 6]): print("(B)")
if is_accurate_list([2, 3, 4, 5]): print("(C)")
if is_accurate_list([3, 4, 5, 6]): print("(D)")
if is_accurate_list([2, 3, 4, 5, 6]): print("(E)")
