from z3 import *

team = ["Yara", "Sol", "Tariq", "Una", "Viggo"]
week = ["Mon", "Tue", "Wed", "Thu"]
office = {p: {d: Bool(f"{p}_{d}") for d in week} for p in team}

opt = Optimize()

# --- hard rules ---
for d in week:
    opt.add(AtMost(*[office[p][d] for p in team], 3))
    opt.add(Implies(office["Sol"][d], office["Yara"][d]))
    opt.add(Or(office["Tariq"][d], office["Una"][d]))
for p in team:
    opt.add(PbEq([(office[p][d], 1) for d in week], 2))

# --- nice to have ---
wishes = [
    (Not(office["Yara"]["Mon"]), 3),
    (office["Viggo"]["Tue"], 2),
    (office["Sol"]["Tue"], 2),
    (Or([And(office["Tariq"][d], office["Una"][d]) for d in week]), 4),
    (office["Viggo"]["Thu"], 1),
    (Not(office["Yara"]["Wed"]), 2),
]
for wish, points in wishes:
    opt.add_soft(wish, points)

if opt.check() == sat:
    m = opt.model()
    score = sum(points for wish, points in wishes if is_true(m.eval(wish, model_completion=True)))
    print(f"best score: {score} out of {sum(points for _, points in wishes)}")
else:
    print("the hard rules can't all be met")
