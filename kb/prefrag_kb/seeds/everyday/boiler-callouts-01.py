from z3 import *

engineers = ["Noor", "Paddy", "Quincy", "Ruta"]
jobs = ["Mill Lane", "High St", "The Crescent", "Dairy Farm"]
minutes = [
    [12, 25, 18, 40],
    [20, 10, 22, 35],
    [15, 14, 30, 28],
    [26, 19, 11, 21],
]
n = 4

X = [[Int(f"x_{i}_{j}") for j in range(n)] for i in range(n)]
opt = Optimize()

for i in range(n):
    for j in range(n):
        opt.add(X[i][j] >= 0, X[i][j] <= 1)
        opt.add(X[i][j] * minutes[i][j] <= 35)

for i in range(n):
    opt.add(Sum(X[i]) == 1)                         # one job per engineer
for j in range(n):
    opt.add(Sum([X[i][j] for i in range(n)]) == 1)  # one engineer per job

opt.add(X[0][3] + X[2][3] == 1)  # oil boiler: Noor or Quincy
opt.add(X[1][1] == 0)            # not Paddy to High St

driving = Sum([X[i][j] * minutes[i][j] for i in range(n) for j in range(n)])
opt.minimize(driving)

if opt.check() == sat:
    m = opt.model()
    for i in range(n):
        for j in range(n):
            if m[X[i][j]].as_long() == 1:
                print(f"{engineers[i]} -> {jobs[j]}")
    print("total:", m.eval(driving), "min")
