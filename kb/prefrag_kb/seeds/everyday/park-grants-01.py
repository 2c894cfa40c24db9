from z3 import *

proposals = {  # cost, votes
    "playground": (22000, 410),
    "skate ramp": (18000, 350),
    "path lighting": (12000, 190),
    "orchard": (7000, 160),
    "benches": (4000, 95),
    "mural": (5000, 120),
    "water tap": (3000, 30),
}
FUND, RESERVE = 50000, 2000

x = {name: Int(name) for name in proposals}  # 1 if funded
spent = Sum([cost * x[name] for name, (cost, _) in proposals.items()])
votes = Sum([v * x[name] for name, (_, v) in proposals.items()])

opt = Optimize()
opt.add([Or(v == 0, v == 1) for v in x.values()])
opt.add(x["playground"] + x["skate ramp"] <= 1)   # same patch of ground
opt.add(x["skate ramp"] <= x["path lighting"])    # ramp only with lighting
opt.add(x["orchard"] <= x["water tap"])           # orchard needs the tap
opt.add(Sum(list(x.values())) <= 4)               # staff
opt.add(spent <= FUND - RESERVE)
opt.maximize(votes)

if opt.check() == sat:
    m = opt.model()
    print("Fund:", ", ".join(name for name in proposals if m[x[name]].as_long() == 1))
    print("Votes:", m.eval(votes))
    print("Spent:", m.eval(spent))
