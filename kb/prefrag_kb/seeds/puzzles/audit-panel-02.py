from z3 import Bools, Solver, Implies, And, Not, Or, AtMost, AtLeast, is_true, sat

A, D, E, G, H, N, R, V = eligible = Bools("Adeyemi Dunn Eriksen Grant Hale Novak Ruiz Vance")

s = Solver()
s.add(AtLeast(*eligible, 4), AtMost(*eligible, 4))
s.add(AtLeast(A, D, E, 1), AtMost(A, D, E, 2))
s.add(Not(And(D, G)))
s.add(Implies(N, A), Implies(N, H))
s.add(R != V)
s.add(Not(And(V, Not(E))))

# list every legal panel, then look the pairs up
panels = []
while s.check() == sat:
    m = s.model()
    values = [m.eval(p, model_completion=True) for p in eligible]
    panels.append({str(p) for p, v in zip(eligible, values) if is_true(v)})
    s.add(Or([p != v for p, v in zip(eligible, values)]))

pairs = {
    "A": {"Adeyemi", "Dunn"},
    "B": {"Dunn", "Vance"},
    "C": {"Grant", "Vance"},
    "D": {"Novak", "Ruiz"},
    "E": {"Eriksen", "Novak"},
}
for letter, pair in pairs.items():
    if not any(pair <= panel for panel in panels):
        print(letter)
