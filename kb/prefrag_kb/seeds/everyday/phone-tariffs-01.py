from z3 import If, Int, Optimize, sat

gb = Int("gb")


def bill(monthly, included, per_extra):
    return monthly + If(gb > included, (gb - included) * per_extra, 0)


basic = bill(6, 2, 3)
standard = bill(14, 8, 2)
unlimited = 27

opt = Optimize()
opt.set(priority="box")  # the two ends are independent objectives
opt.add(gb >= 0)
opt.add(standard < basic)
opt.add(standard < unlimited)
low = opt.minimize(gb)
high = opt.maximize(gb)

if opt.check() == sat:
    print(f"Standard wins from {low.value()} GB to {high.value()} GB")
else:
    print("Standard never wins")
