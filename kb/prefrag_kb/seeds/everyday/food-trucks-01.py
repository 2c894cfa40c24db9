from z3 import *

owners = hamid, lucia, nell, otto = Ints("Hamid Lucia Nell Otto")
foods = crepes, dumplings, falafel, tacos = Ints("crepes dumplings falafel tacos")
colours = green, orange, pink, white = Ints("green orange pink white")

s = Solver()
for group in (owners, foods, colours):
    s.add(Distinct(group))
    s.add([And(1 <= x, x <= 4) for x in group])

s.add(tacos + 1 == pink)            # 1
s.add(Or(nell == 1, nell == 4))     # 2
s.add(hamid == dumplings)           # 3
s.add(Abs(otto - green) == 2)       # 4
s.add(crepes == 1)                  # 5
s.add(lucia == orange)              # 6
s.add(Abs(falafel - crepes) != 1)   # 7
s.add(nell > hamid)                 # 8

if s.check() == sat:
    m = s.model()
    for bay in range(1, 5):
        print(bay, *[x for x in owners + foods + colours if m[x].as_long() == bay])
else:
    print("no solution")
