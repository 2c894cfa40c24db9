import z3

Person = z3.DeclareSort("Person")
Present = z3.DeclareSort("Present")
Gives = z3.Function("Gives", Person, Present, Person, z3.BoolSort())
ColleagueOf = z3.Function("ColleagueOf", Person, Person, z3.BoolSort())
Thanks = z3.Function("Thanks", Person, Person, z3.BoolSort())
HasMet = z3.Function("HasMet", Person, Person, z3.BoolSort())
Handmade = z3.Function("Handmade", Present, z3.BoolSort())
KeepsReceipt = z3.Function("KeepsReceipt", Person, z3.BoolSort())
rafael, ingrid, giver, taker = z3.Consts("rafael ingrid giver taker", Person)
scarf, calendar, gift = z3.Consts("scarf calendar gift", Present)

s = z3.Solver()
s.add(z3.ForAll([giver, gift, taker], z3.Implies(
    z3.And(Gives(giver, gift, taker), Handmade(gift), ColleagueOf(taker, giver)),
    Thanks(taker, giver))))
s.add(z3.ForAll([giver, taker], z3.Implies(z3.Not(HasMet(taker, giver)), z3.Not(Thanks(taker, giver)))))
s.add(Handmade(scarf), z3.Not(Handmade(calendar)))
s.add(z3.Or(Gives(rafael, scarf, ingrid), Gives(rafael, calendar, ingrid)))
s.add(ColleagueOf(ingrid, rafael))
s.add(z3.Not(HasMet(ingrid, rafael)))
s.add(z3.ForAll([giver, gift, taker], z3.Implies(
    z3.And(Gives(giver, gift, taker), z3.Not(Handmade(gift))),
    KeepsReceipt(taker))))


def refutes(formula):
    s.push()
    s.add(formula)
    result = s.check()
    s.pop()
    return result == z3.unsat


someone_keeps = z3.Exists([taker], KeepsReceipt(taker))
print("A" if refutes(z3.Not(someone_keeps)) else "B" if refutes(someone_keeps) else "C")
