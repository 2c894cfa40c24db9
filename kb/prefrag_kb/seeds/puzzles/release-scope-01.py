from z3 import And, AtLeast, Bool, Implies, Not, Solver, Xor, unsat

FEATURES = ["autosave", "comments", "dark_mode", "export", "mentions", "offline_mode", "search", "tags"]
ships = {feature: Bool(feature) for feature in FEATURES}

RULES = {
    "rule_1": AtLeast(*ships.values(), 4),
    "rule_2": Implies(ships["offline_mode"], ships["comments"]),
    "rule_3": Implies(And(ships["search"], ships["tags"]), Not(ships["comments"])),
    "rule_4": Xor(ships["dark_mode"], ships["export"]),
    "rule_5": Implies(ships["mentions"], ships["autosave"]),
    "rule_6": Implies(ships["autosave"], And(ships["search"], Not(ships["dark_mode"]))),
}

solver = Solver()
for label, rule in RULES.items():
    solver.assert_and_track(rule, label)
solver.add(ships["dark_mode"])

for letter, feature in zip("ABCDE", ["offline_mode", "search", "tags", "mentions", "autosave"]):
    if solver.check(Not(ships[feature])) == unsat:
        print(f"{letter}) {feature.replace('_', ' ')}")
