from z3 import And, Bool, BoolVal, If, Int, Not, Or, Solver, is_true, sat

port = Int("port")
tcp = Bool("tcp")  # otherwise UDP
inside = Bool("inside")

old_rules = [
    (port == 23, False),
    (inside, True),
    (And(tcp, port == 443), True),
    (Not(tcp), False),
    (And(port >= 8000, port <= 8080), True),
]
old_allows = BoolVal(False)  # deny everything else
for matches, verdict in reversed(old_rules):
    old_allows = If(matches, BoolVal(verdict), old_allows)

new_allows = Or(
    And(inside, port != 23),
    And(tcp, Or(port == 443, And(port >= 8000, port < 8080))),
)

s = Solver()
s.add(port >= 1, port <= 65535)
s.add(old_allows != new_allows)

differences = []
while s.check() == sat:
    p, t, i = (s.model().eval(v, model_completion=True) for v in (port, tcp, inside))
    differences.append((p.as_long(), "TCP" if is_true(t) else "UDP", "inside" if is_true(i) else "outside"))
    s.add(Or(port != p, tcp != t, inside != i))

print("not equivalent" if differences else "equivalent")
for number, protocol, origin in sorted(differences):
    print(f"  {protocol} port {number} from {origin}")
