from z3 import Real, Reals, Solver, sat

paid = {"Odile": 420, "Pasha": 135, "Rhys": 60, "Sunniva": 0}
nights = {"Odile": 4, "Pasha": 4, "Rhys": 4, "Sunniva": 2}

per_night, food_each, petrol_each = Reals("per_night food_each petrol_each")
sends = {who: Real(f"{who}_sends") for who in paid if who != "Odile"}

s = Solver()
s.add(per_night * sum(nights.values()) == 420)
s.add(4 * food_each == 135)
s.add(3 * petrol_each == 60)

# after settling, everyone is out of pocket by exactly their share
for who, transfer in sends.items():
    s.add(paid[who] + transfer == nights[who] * per_night + food_each + petrol_each)
s.add(paid["Odile"] - sum(sends.values()) == nights["Odile"] * per_night + food_each)

if s.check() == sat:
    for who, transfer in sends.items():
        print(f"{who} sends {float(s.model()[transfer].as_fraction()):.2f}")
else:
    print("The books don't balance")
