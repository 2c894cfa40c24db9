from z3 import *

aquadulce, borlotti, cobra = Bools("aquadulce borlotti cobra")
kabocha, lakota, marina = Bools("kabocha lakota marina")
roma, sungold, tigerella = Bools("roma sungold tigerella")
everything = [aquadulce, borlotti, cobra, kabocha, lakota, marina, roma, sungold, tigerella]

s = Solver()
s.add(PbEq([(v, 1) for v in everything], 5))  # five packets
s.add(Or(aquadulce, borlotti, cobra))  # some bean
s.add(Or(kabocha, lakota, marina))  # some squash
s.add(Or(roma, sungold, tigerella))  # some tomato
n_beans = If(aquadulce, 1, 0) + If(borlotti, 1, 0) + If(cobra, 1, 0)
n_tomatoes = If(roma, 1, 0) + If(sungold, 1, 0) + If(tigerella, 1, 0)
s.add(n_tomatoes < n_beans)
s.add(Or(Not(aquadulce), Not(kabocha)))
s.add(Implies(sungold, marina))  # Sungold needs Marina
s.add(Implies(cobra, tigerella), Implies(tigerella, cobra))
s.add(Or(lakota, borlotti))

s.add(Not(cobra))  # given in the question

# the exception is the one we can do without
for letter, v in zip("ABCDE", [aquadulce, borlotti, lakota, marina, roma]):
    if s.check(Not(v)) == sat:
        print("(" + letter + ")")
