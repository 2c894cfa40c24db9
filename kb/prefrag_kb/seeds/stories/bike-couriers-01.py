import z3

Courier, (ZADIE, LUCHO) = z3.EnumSort("Courier", ["Zadie", "Lucho"])
knows_streets = z3.Function("knows_streets", Courier, z3.BoolSort())
avoids_traffic = z3.Function("avoids_traffic", Courier, z3.BoolSort())
arrives_early = z3.Function("arrives_early", Courier, z3.BoolSort())
loses_bonus = z3.Function("loses_bonus", Courier, z3.BoolSort())
cargo_bike = z3.Function("cargo_bike", Courier, z3.BoolSort())
buys_tyres = z3.Function("buys_tyres", Courier, z3.BoolSort())
c = z3.Const("c", Courier)

s = z3.Solver()
s.add(knows_streets(ZADIE) == True)
s.add(knows_streets(LUCHO) == False)
s.add(z3.Implies(knows_streets(ZADIE), z3.Or(avoids_traffic(ZADIE), arrives_early(ZADIE))))
s.add(z3.Implies(knows_streets(LUCHO), z3.Or(avoids_traffic(LUCHO), arrives_early(LUCHO))))
s.add(z3.ForAll([c], z3.Implies(avoids_traffic(c), arrives_early(c))))
s.add(z3.Xor(arrives_early(ZADIE), loses_bonus(ZADIE)))
s.add(z3.Xor(arrives_early(LUCHO), loses_bonus(LUCHO)))
s.add(cargo_bike(ZADIE) == True)
s.add(z3.Implies(z3.And(cargo_bike(ZADIE), z3.Not(loses_bonus(ZADIE))), buys_tyres(ZADIE)))
s.add(buys_tyres(LUCHO) == True)

statement = z3.Xor(buys_tyres(ZADIE), arrives_early(ZADIE))
answer = "C"
for letter, opposite in [("A", z3.Not(statement)), ("B", statement)]:
    s.push()
    s.add(opposite)
    if s.check() == z3.unsat:
        answer = letter
    s.pop()
print("Answer:", answer)
