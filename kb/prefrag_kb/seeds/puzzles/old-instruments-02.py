from z3 import Distinct, Int, Solver, sat

items = ["bassoon", "cello", "dulcimer", "flute", "harp", "lute", "oboe"]
age = {item: Int(item) for item in items}  # a larger number is older

s = Solver()
s.add(Distinct(*age.values()))
for a in age.values():
    s.add(a >= 1, a <= 7)

s.add(age["harp"] == 5)
s.add(age["oboe"] < age["cello"])
s.add(age["lute"] > age["dulcimer"])
s.add(age["flute"] == 2)
s.add(age["dulcimer"] > age["harp"])
s.add(age["bassoon"] < age["flute"])

if s.check() == sat:
    m = s.model()
    oldest = max(items, key=lambda item: m[age[item]].as_long())
    print("Answer:", "ABCDEFG"[items.index(oldest)])
else:
    print("The statements conflict.")
