from z3 import Int, Optimize, Sum, sat

FOODS = [
    {"name": "oats", "kcal": 150, "protein": 5, "cents": 20},
    {"name": "eggs", "kcal": 140, "protein": 12, "cents": 55},
    {"name": "lentils", "kcal": 230, "protein": 18, "cents": 45},
    {"name": "chicken", "kcal": 190, "protein": 35, "cents": 160},
    {"name": "rice", "kcal": 210, "protein": 4, "cents": 15},
]
servings = {food["name"]: Int(food["name"]) for food in FOODS}


def daily(key):
    return Sum([food[key] * servings[food["name"]] for food in FOODS])


plan = Optimize()

# Calories between 2,000 and 2,200
plan.add(daily("kcal") >= 2000, daily("kcal") <= 2200)

# At least 140 g of protein
plan.add(daily("protein") >= 140)

# No more than 4 servings of any one food
for n in servings.values():
    plan.add(n >= 0, n <= 4)

# Lentils are capped at 2
plan.add(servings["lentils"] <= 2)

# Oats for breakfast
plan.add(servings["oats"] >= 1)

# No more chicken than rice
plan.add(servings["chicken"] <= servings["rice"])

plan.minimize(daily("cents"))
if plan.check() == sat:
    cents = plan.model().eval(daily("cents")).as_long()
    print(f"${cents / 100:.2f} a day")
else:
    print("No plan meets the targets")
