from z3 import *

N = 7
Student, students = EnumSort("Student", ["Ada", "Ben", "Cyrus", "Dalia", "Emil", "Freya", "Goran"])
Ada, Ben, Cyrus, Dalia, Emil, Freya, Goran = students
seat = Function("seat", Student, IntSort())


def apart(a, b, k):
    return Or(seat(a) == (seat(b) + k) % N, seat(b) == (seat(a) + k) % N)


def next_to(a, b):
    return apart(a, b, 1)


s = Solver()
s.add([And(seat(x) >= 0, seat(x) < N) for x in students])
s.add(Distinct([seat(x) for x in students]))

# Ada is in seat 0.
s.add(seat(Ada) == 0)
# Ben occupies the next seat clockwise from Cyrus.
s.add(seat(Ben) == (seat(Cyrus) + 1) % N)
# Dalia sits next to Ada or next to Ben, but not next to both.
s.add(Xor(next_to(Dalia, Ada), next_to(Dalia, Ben)))
# Exactly one student sits between Emil and Freya, going the shorter way round.
s.add(apart(Emil, Freya, 2))
# Goran sits next to neither Ada nor Emil.
s.add(And(Not(next_to(Goran, Ada)), Not(next_to(Goran, Emil))))

for letter, who in zip("ABCDE", [Ada, Emil, Freya, Dalia, Goran]):
    s.push()
    s.add(Not(next_to(who, Ben)))
    if s.check() == unsat:
        print(f"{letter}) {who}")
    s.pop()
