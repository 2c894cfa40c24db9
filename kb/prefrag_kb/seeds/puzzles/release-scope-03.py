from z3 import *

Feature, features = EnumSort(
    "Feature", ["Autosave", "Comments", "DarkMode", "Export", "Mentions", "OfflineMode", "Search", "Tags"]
)
Autosave, Comments, DarkMode, Export, Mentions, OfflineMode, Search, Tags = features
Ships = Function("Ships", Feature, BoolSort())
shipped = Sum([If(Ships(f), 1, 0) for f in features])
left_out = len(features) - shipped

solver = Solver()
solver.add(
    shipped >= 4,
    Implies(Ships(OfflineMode), Ships(Comments)),
    Implies(And(Ships(Search), Ships(Tags)), Not(Ships(Comments))),
    Ships(DarkMode) != Ships(Export),
    Or(Ships(Autosave), Not(Ships(Mentions))),
    Implies(Ships(Autosave), And(Ships(Search), Not(Ships(DarkMode)))),
)

# Count upwards until a release exists.
minimum = next(k for k in range(len(features) + 1) if solver.check(left_out == k) == sat)

for letter, value in {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5}.items():
    if value == minimum:
        print(f"The answer is ({letter})")
