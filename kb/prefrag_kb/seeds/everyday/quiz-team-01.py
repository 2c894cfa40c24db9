from z3 import AtLeast, AtMost, And, Bool, Implies, Not, Or, Solver, Xor, is_true, sat

good_at = {
    "Agnes": {"history", "music"},
    "Barnaby": {"sport"},
    "Cleo": {"science", "geography"},
    "Duncan": {"sport", "music"},
    "Esme": {"history", "science"},
    "Farouk": {"geography"},
    "Greta": {"music", "science"},
}
plays = {name: Bool(name) for name in good_at}


def all_teams(solver):
    while solver.check() == sat:
        model = solver.model()
        team = [name for name in plays if is_true(model.eval(plays[name]))]
        yield team
        solver.add(Not(And([plays[name] for name in team])))


s = Solver()
s.add(AtLeast(*plays.values(), 4), AtMost(*plays.values(), 4))
for subject in ["history", "music", "sport", "science", "geography"]:
    s.add(Or([plays[name] for name in plays if subject in good_at[name]]))
s.add(Implies(plays["Duncan"], plays["Esme"]))
s.add(Not(And(plays["Agnes"], plays["Greta"])))
s.add(Xor(plays["Cleo"], plays["Barnaby"]))
s.add(Implies(Not(plays["Barnaby"]), Not(plays["Farouk"])))

for team in sorted(all_teams(s)):
    print(", ".join(team))
