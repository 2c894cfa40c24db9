from z3 import Optimize, Reals, sat

wheat, peas, soya = Reals("wheat peas soya")  # kilos
cost = 0.30 * wheat + 0.42 * peas + 0.90 * soya
protein = 0.10 * wheat + 0.22 * peas + 0.46 * soya

o = Optimize()
o.add(wheat >= 0, peas >= 0, soya >= 0)
o.add(wheat + peas + soya == 100)
o.add(protein >= 19)
o.add(peas <= 25)
o.add(wheat >= 50)
o.minimize(cost)

if o.check() == sat:
    m = o.model()
    for x in (wheat, peas, soya):
        print(f"{x}: {float(m[x].as_fraction()):.1f} kg")
    print(f"cost: {float(m.eval(cost).as_fraction()):.2f} pounds")
