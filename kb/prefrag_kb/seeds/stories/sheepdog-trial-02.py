from z3 import *

Animal = DeclareSort('Animal')
Tess, Cap, Gyp, a = Consts('Tess Cap Gyp a', Animal)
Dog = Function('Dog', Animal, BoolSort())
Puppy = Function('Puppy', Animal, BoolSort())
WorksFarField = Function('WorksFarField', Animal, BoolSort())
HasStamina = Function('HasStamina', Animal, BoolSort())
RunsDoubles = Function('RunsDoubles', Animal, BoolSort())
RunsSingles = Function('RunsSingles', Animal, BoolSort())
NeedsPartner = Function('NeedsPartner', Animal, BoolSort())

solver = Solver()

# Fact: Tess works the far field
solver.add(WorksFarField(Tess))
# Fact: Cap does not
solver.add(Not(WorksFarField(Cap)))
# Fact: Gyp is a puppy
solver.add(Puppy(Gyp))
# Rule: far-field dogs have stamina
solver.add(ForAll([a], Implies(And(Dog(a), WorksFarField(a)), HasStamina(a))))
# Rule: with stamina, Tess runs in exactly one event
solver.add(Implies(HasStamina(Tess), Xor(RunsDoubles(Tess), RunsSingles(Tess))))
# Rule: likewise Cap
solver.add(Implies(HasStamina(Cap), Xor(RunsDoubles(Cap), RunsSingles(Cap))))
# Rule: puppies stay out of the singles
solver.add(ForAll([a], Implies(Puppy(a), Not(RunsSingles(a)))))
# Fact: Cap runs in the singles
solver.add(RunsSingles(Cap))
# Rule: doubles need a partner (Tess, Gyp)
solver.add(Implies(RunsDoubles(Tess), NeedsPartner(Tess)))
solver.add(Implies(RunsDoubles(Gyp), NeedsPartner(Gyp)))
# Remaining facts
solver.add(Not(NeedsPartner(Gyp)))
solver.add(Not(Puppy(Tess)))
solver.add(Dog(Tess), Dog(Cap), Dog(Gyp))

query = Implies(HasStamina(Tess), NeedsPartner(Tess))

solver.push()
solver.add(Not(query))
must_be_true = solver.check() == unsat
solver.pop()

solver.push()
solver.add(query)
must_be_false = solver.check() == unsat
solver.pop()

if must_be_true:
    print('(A)')
elif must_be_false:
    print('(B)')
else:
    print('(C)')
