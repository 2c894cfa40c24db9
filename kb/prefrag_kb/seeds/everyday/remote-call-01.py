from z3 import *

LENGTH = 60
offset = {"ines": 0, "kaveh": 2, "bruna": -3}

start = Int("start_utc")  # minutes after midnight
local = {who: start + 60 * h for who, h in offset.items()}

s = Solver()
s.add(start % 30 == 0)
for t in local.values():
    s.add(t >= 9 * 60, t + LENGTH <= 18 * 60)


def avoids(t, busy_from, busy_to):
    return Or(t + LENGTH <= busy_from, t >= busy_to)


s.add(avoids(local["ines"], 12 * 60 + 30, 13 * 60 + 30))
s.add(avoids(local["kaveh"], 16 * 60 + 30, 17 * 60))

found = []
while s.check() == sat:
    t = s.model()[start].as_long()
    found.append(t)
    s.add(start != t)

for t in sorted(found):
    print("%02d:%02d UTC" % divmod(t, 60))
