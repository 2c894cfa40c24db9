import z3

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
NEEDED = [6, 5, 5, 6, 7, 4, 2]
RUN = 5

starting = [z3.Int(f"start_{day}") for day in DAYS]


def on_duty(day):
    """Agents whose five-day run covers this day, wrapping round the week."""
    return z3.Sum([starting[(day - back) % 7] for back in range(RUN)])


opt = z3.Optimize()
for day in range(7):
    opt.add(starting[day] >= 0)
    opt.add(on_duty(day) >= NEEDED[day])
opt.add(on_duty(DAYS.index("Sun")) <= 3)
opt.add(starting[DAYS.index("Sat")] == 0)

headcount = opt.minimize(z3.Sum(starting))
assert opt.check() == z3.sat
print("Agents:", headcount.value())
