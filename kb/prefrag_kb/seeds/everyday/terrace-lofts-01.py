import z3

PEOPLE = ["Ada", "Bram", "Celia", "Dov", "Edda"]
INSTRUMENTS = ["banjo", "cello", "drums", "flute", "oboe"]
DRINKS = ["cocoa", "coffee", "juice", "milk", "tea"]

solver = z3.Solver()
floor = {}
for category in (PEOPLE, INSTRUMENTS, DRINKS):
    for item in category:
        floor[item] = z3.Int(item)
        solver.add(floor[item] >= 1, floor[item] <= 5)
    solver.add(z3.Distinct([floor[item] for item in category]))

# The drummer lives on the lowest floor, by popular demand.
solver.add(floor["drums"] == 1)
# Celia lives directly above the cellist.
solver.add(floor["Celia"] == floor["cello"] + 1)
# The tea drinker lives on the middle floor.
solver.add(floor["tea"] == 3)
# Bram, who doesn't play the drums, drinks coffee.
solver.add(floor["Bram"] != floor["drums"], floor["Bram"] == floor["coffee"])
# Edda lives higher up than Ada.
solver.add(floor["Edda"] > floor["Ada"])
# The flautist drinks juice.
solver.add(floor["flute"] == floor["juice"])
# Dov lives two floors below the oboist.
solver.add(floor["Dov"] == floor["oboe"] - 2)
# Ada lives neither on the top floor nor on the bottom one.
solver.add(floor["Ada"] != 5, floor["Ada"] != 1)
# The milk drinker lives on a floor next to Bram's.
solver.add(z3.Or(floor["milk"] == floor["Bram"] + 1, floor["milk"] == floor["Bram"] - 1))
# Celia plays the banjo.
solver.add(floor["Celia"] == floor["banjo"])

if solver.check() == z3.sat:
    model = solver.model()
    resident = {model[floor[p]].as_long(): p for p in PEOPLE}
    print(resident[model[floor["cocoa"]].as_long()], "drinks cocoa")
    print(resident[model[floor["flute"]].as_long()], "plays the flute")
