from z3 import Bools, Implies, Not, Or, Solver, Xor, unsat

fly_obeys, fly_distance, fly_scatters, fly_barks, fly_pens, fly_sent_home = Bools(
    "fly_obeys fly_distance fly_scatters fly_barks fly_pens fly_sent_home")
moss_obeys, moss_distance, moss_scatters, moss_barks = Bools("moss_obeys moss_distance moss_scatters moss_barks")

s = Solver()
s.add(fly_obeys)
s.add(Not(moss_obeys))
s.add(Implies(fly_obeys, fly_distance))
s.add(Implies(moss_obeys, moss_distance))
s.add(Xor(fly_distance, fly_scatters))
s.add(Xor(moss_distance, moss_scatters))
s.add(Implies(fly_barks, fly_scatters))
s.add(Or(fly_barks, fly_pens))
s.add(Implies(fly_pens, Not(fly_sent_home)))
s.add(moss_barks)

if s.check(Not(fly_sent_home)) == unsat:
    print("A) True")
elif s.check(fly_sent_home) == unsat:
    print("B) False")
else:
    print("C) Uncertain")
