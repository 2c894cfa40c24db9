from z3 import *

# start times, in minutes after 5:00
maths, english, science, art = Ints("maths english science art")
appointments = [maths, english, science, art]
finish = Int("finish")

rules = [And(t % 10 == 0, t >= 0, t <= 80) for t in appointments]
rules.append(Distinct(appointments))
rules += [t >= 20 for t in appointments]
rules.append(maths + 10 <= 50)
rules.append(Or(english == 20, english == 40, english == 70))
rules += [Or(art + 20 <= t, t + 20 <= art) for t in (maths, english, science)]
rules.append(science >= 40)
rules.append(maths < english)
rules += [finish >= t + 10 for t in appointments]

opt = Optimize()
opt.add(rules)
opt.minimize(finish)
assert opt.check() == sat
earliest = opt.model()[finish].as_long()

s = Solver()
s.add(rules)
s.add(finish == earliest)
timetables = 0
while s.check() == sat:
    timetables += 1
    m = s.model()
    s.add(Or([t != m[t] for t in appointments]))

print(f"finished by {5 + earliest // 60}:{earliest % 60:02d}")
print(f"timetables: {timetables}")
