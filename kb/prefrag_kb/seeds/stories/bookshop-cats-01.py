from z3 import And, BoolSort, EnumSort, Function, Implies, Not, Or, Solver, Xor, sat

Cat, cats = EnumSort("Cat", ["Marlowe", "Pushkin", "Sappho"])
marlowe, pushkin, sappho = cats
window = Function("sleeps_in_window", Cat, BoolSort())
string = Function("chases_string", Cat, BoolSort())
attracts = Function("attracts_customers", Cat, BoolSort())
mice = Function("catches_mice", Cat, BoolSort())
sardines = Function("earns_sardines", Cat, BoolSort())
knocks = Function("knocks_over_books", Cat, BoolSort())
upstairs = Function("allowed_upstairs", Cat, BoolSort())

s = Solver()
s.add(window(marlowe), Not(window(pushkin)), string(sappho))
s.add([Implies(window(c), attracts(c)) for c in (marlowe, pushkin)])
s.add([Implies(Or(attracts(c), mice(c)), sardines(c)) for c in cats])
s.add([Xor(mice(c), knocks(c)) for c in (pushkin, marlowe)])
s.add(Implies(string(sappho), knocks(sappho)))
s.add([Not(And(knocks(c), upstairs(c))) for c in cats])
s.add(upstairs(pushkin))

both = And(mice(marlowe), mice(pushkin))
seen = [value for value in (True, False) if s.check(both == value) == sat]
print("C" if len(seen) == 2 else "A" if seen == [True] else "B")
