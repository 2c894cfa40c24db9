from itertools import combinations
from z3 import Int, Optimize, Or, sat

# (printing, binding) in minutes
orders = {"menus": (20, 30), "thesis": (50, 40), "catalogue": (40, 10)}
OPEN = 8 * 60

print_at = {o: Int(f"print_{o}") for o in orders}
bind_at = {o: Int(f"bind_{o}") for o in orders}
done = Int("done")

opt = Optimize()
for o, (printing, binding) in orders.items():
    opt.add(print_at[o] >= OPEN)
    opt.add(bind_at[o] >= print_at[o] + printing)
    opt.add(done >= bind_at[o] + binding)

# each machine handles one order at a time
for stage, start in enumerate([print_at, bind_at]):
    for a, b in combinations(orders, 2):
        opt.add(Or(start[a] + orders[a][stage] <= start[b], start[b] + orders[b][stage] <= start[a]))

opt.add(print_at["thesis"] >= 8 * 60 + 30)  # paper delivery
opt.add(bind_at["catalogue"] + orders["catalogue"][1] <= 9 * 60 + 30)

opt.minimize(done)
if opt.check() == sat:
    hours, minutes = divmod(opt.model()[done].as_long(), 60)
    print(f"All done at {hours}:{minutes:02d}")
else:
    print("The deadline cannot be met")
