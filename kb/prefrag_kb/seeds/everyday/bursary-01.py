import z3

age, income, children = z3.Ints("age income children")
carer = z3.Bool("carer")

student = [age >= 16, age <= 70, children >= 0, children <= 6, income >= 0]

qualifies_today = z3.Or(z3.And(age < 25, income < 28_000), carer)
qualifies_new = z3.Or(income <= 24_000 + 2_500 * children, z3.And(carer, age >= 18))

# Look for a counterexample to the promise, and make it as poor as possible.
search = z3.Optimize()
search.add(student)
search.add(qualifies_today, z3.Not(qualifies_new))
search.minimize(income)

if search.check() == z3.unsat:
    print("The promise is true.")
else:
    print("The promise is false.")
    print(f"Lowest income that loses out: {search.model()[income].as_long():,}")
