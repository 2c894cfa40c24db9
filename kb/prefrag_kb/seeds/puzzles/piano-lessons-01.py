from z3 import *

pupil_sort, (Tariq, Uma, Vera, Wen, Yusuf, Zoe) = EnumSort("pupil", ["Tariq", "Uma", "Vera", "Wen", "Yusuf", "Zoe"])
pupils = [Tariq, Uma, Vera, Wen, Yusuf, Zoe]
Monday, Tuesday, Wednesday, Thursday = days = [1, 2, 3, 4]
lesson = Function("lesson", pupil_sort, IntSort())

s = Solver()
p = Const("p", pupil_sort)
s.add(ForAll([p], And(lesson(p) >= Monday, lesson(p) <= Thursday)))

# She teaches at least one pupil but no more than two on each of the four days.
for d in days:
    taught = Sum([If(lesson(q) == d, 1, 0) for q in pupils])
    s.add(taught >= 1, taught <= 2)
# Tariq's lesson falls on the same day as Zoe's.
s.add(lesson(Tariq) == lesson(Zoe))
# Uma comes earlier in the week than Vera.
s.add(lesson(Uma) < lesson(Vera))
# Wen cannot come on Monday or on Wednesday.
s.add(lesson(Wen) != Monday, lesson(Wen) != Wednesday)
# Yusuf's lesson is not on the day immediately before or the day immediately after Wen's.
s.add(lesson(Yusuf) != lesson(Wen) - 1, lesson(Yusuf) != lesson(Wen) + 1)
# If Vera comes on Thursday, Tariq comes on Monday.
s.add(Implies(lesson(Vera) == Thursday, lesson(Tariq) == Monday))

schedules = {
    "A": [[Uma], [Tariq, Zoe], [Yusuf], [Vera, Wen]],
    "B": [[Tariq, Zoe], [Vera], [Uma], [Wen, Yusuf]],
    "C": [[Uma, Wen], [Vera], [Tariq, Zoe], [Yusuf]],
    "D": [[Uma], [Wen, Yusuf], [Vera], [Tariq, Zoe]],
    "E": [[Tariq], [Uma, Zoe], [Vera], [Wen, Yusuf]],
}
for letter, schedule in schedules.items():
    s.push()
    for d, group in zip(days, schedule):
        s.add([lesson(q) == d for q in group])
    if s.check() == sat:
        print(f"({letter})")
    s.pop()
