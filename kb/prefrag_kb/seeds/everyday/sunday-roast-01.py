from z3 import Ints, Optimize, Or, sat

LUNCH = 13 * 60 + 30

chicken, potatoes, yorkshires, crumble, first_in = Ints("chicken potatoes yorkshires crumble first_in")
dishes = [(chicken, 80), (potatoes, 45), (yorkshires, 20), (crumble, 35)]  # (time in, minutes)

oven = Optimize()
for i, (start, length) in enumerate(dishes):
    oven.add(first_in <= start, start + length <= LUNCH)
    for other, other_length in dishes[i + 1:]:
        oven.add(Or(start + length <= other, other + other_length <= start))

resting = LUNCH - (chicken + 80)
oven.add(resting >= 20, resting <= 70)
oven.add(yorkshires + 20 >= LUNCH - 5)
oven.add(LUNCH - (potatoes + 45) <= 30)

oven.maximize(first_in)
if oven.check() == sat:
    m = oven.model()
    for minute, name in sorted((m[start].as_long(), str(start)) for start, _ in dishes):
        print(f"{minute // 60}:{minute % 60:02d} {name}")
else:
    print("Buy a bigger oven")
