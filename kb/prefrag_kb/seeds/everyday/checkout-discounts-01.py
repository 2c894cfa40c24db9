import z3

list_price = z3.Real("list_price")
member = z3.Bool("member")
uses_code = z3.Bool("uses_code")

after_loyalty = z3.If(member, list_price * z3.Q(9, 10), list_price)
to_pay = z3.If(z3.And(uses_code, list_price >= 50), after_loyalty - 15, after_loyalty)
shipping = z3.If(to_pay >= 40, z3.RealVal(6), z3.RealVal(0))
our_costs = list_price * z3.Q(6, 10) + shipping
loss = to_pay < our_costs


def never_a_loss(situation):
    s = z3.Solver()
    s.add(list_price >= 5, list_price <= 500)
    s.add(situation, loss)
    return "confirmed" if s.check() == z3.unsat else "refuted"


print("non-members:", never_a_loss(z3.Not(member)))
print("members:", never_a_loss(member))
print("baskets of $70 or more:", never_a_loss(list_price >= 70))
