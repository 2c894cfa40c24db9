from z3 import *

# Six sittings, 0 to 5: Monday morning, Monday afternoon, Tuesday morning, and so on.
art, bio, chem, french, geog, hist = exams = Ints("art bio chem french geog hist")
MONDAY, TUESDAY, WEDNESDAY = 0, 1, 2


def day(exam):
    return exam / 2


def am(exam):
    return exam % 2 == 0


def pm(exam):
    return exam % 2 == 1


timetable = [
    Distinct(exams),
    *[And(0 <= e, e <= 5) for e in exams],
    day(bio) != day(chem),
    pm(art),
    day(french) < day(hist),
    am(geog) == am(chem),
    day(bio) + 1 == day(art),
]

choices = {
    "A": And(day(hist) == WEDNESDAY, am(hist)),
    "B": And(day(french) == MONDAY, am(french)),
    "C": day(art) == TUESDAY,
    "D": day(geog) != day(bio),
    "E": day(chem) == MONDAY,
}
s = Solver()
s.add(timetable)
s.add(pm(chem))
for label, choice in choices.items():
    if s.check(Not(choice)) == unsat:
        print(label)
