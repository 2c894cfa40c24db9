from z3 import *

temp, humidity = Ints("temp humidity")
raining, heater, vent, mister = Bools("raining heater vent mister")

controller = And(
    temp >= -10, temp <= 50,
    humidity >= 0, humidity <= 100,
    heater == (temp < 8),
    vent == And(Not(raining), Or(temp > 26, humidity > 85)),
    mister == And(humidity < 40, Not(heater)),
)

properties = [
    ("One", Not(And(heater, vent))),
    ("Two", Implies(temp < 5, Not(mister))),
    ("Three", Implies(And(mister, vent), temp >= 27)),
]

for name, prop in properties:
    s = Solver()
    s.add(Not(Implies(controller, prop)))
    outcome = s.check()
    if outcome == unsat:
        print(name + ": proved")
    elif outcome == sat:
        print(name + ": counterexample found")
