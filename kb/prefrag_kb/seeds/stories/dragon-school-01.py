import z3

dragons = ["Ember", "Soot"]
traits = ["hoards_buttons", "fire", "frost", "sleeps_in_cellar", "lights_stove", "scorches_curtains"]
v = {d: {t: z3.Bool(f"{d}_{t}") for t in traits} for d in dragons}
ember, soot = v["Ember"], v["Soot"]

s = z3.Solver()
s.add(ember["hoards_buttons"])  # 1
s.add(z3.Not(soot["hoards_buttons"]))  # 2
s.add(z3.Xor(ember["fire"], ember["frost"]))  # 3
s.add(z3.Xor(soot["fire"], soot["frost"]))  # 4
for d in dragons:  # 5
    s.add(z3.Implies(v[d]["frost"], v[d]["sleeps_in_cellar"]))
s.add(z3.Implies(ember["hoards_buttons"], z3.Not(ember["sleeps_in_cellar"])))  # 6
s.add(z3.Implies(soot["hoards_buttons"], z3.Not(soot["sleeps_in_cellar"])))  # 7
for d in dragons:  # 8
    s.add(z3.Implies(v[d]["fire"], z3.Or(v[d]["lights_stove"], v[d]["scorches_curtains"])))
s.add(z3.Not(ember["scorches_curtains"]))  # 9
s.add(soot["scorches_curtains"])  # 10

target = ember["lights_stove"]
if s.check(z3.Not(target)) == z3.unsat:
    answer = "A"
elif s.check(target) == z3.unsat:
    answer = "B"
else:
    answer = "C"
print(f"({answer})")
