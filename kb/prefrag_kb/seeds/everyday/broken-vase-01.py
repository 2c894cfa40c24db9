import z3

Kid, (imogen, jasper, kit, lottie) = z3.EnumSort("Kid", ["Imogen", "Jasper", "Kit", "Lottie"])
culprit = z3.Const("culprit", Kid)
honest = z3.Function("honest", Kid, z3.BoolSort())
kids = [imogen, jasper, kit, lottie]

s = z3.Solver()
# Imogen: "It was Kit or Lottie."
s.add(honest(imogen) == z3.Or(culprit == kit, culprit == lottie))
# Jasper: "It wasn't me, and it wasn't Imogen."
s.add(honest(jasper) == z3.And(culprit != jasper, culprit != imogen))
# Kit: "Jasper's lying."
s.add(honest(kit) == z3.Not(honest(jasper)))
# Lottie: "Kit did it."
s.add(honest(lottie) == (culprit == kit))
# exactly three of them are telling the truth
s.add(z3.Sum([z3.If(honest(k), 1, 0) for k in kids]) == 3)

if s.check() == z3.sat:
    m = s.model()
    print("Broke it:", m[culprit])
    print("Lied:", *[k for k in kids if z3.is_false(m.eval(honest(k)))])
