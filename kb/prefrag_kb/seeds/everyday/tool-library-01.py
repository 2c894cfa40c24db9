from z3 import *

Member = DeclareSort('Member')
power_tools, trained, volunteer, under_18, has_key, overdue = [
    Function(name, Member, BoolSort())
    for name in ('power_tools', 'trained', 'volunteer', 'under_18', 'has_key', 'overdue')
]
m, fen = Consts('m fen', Member)

bylaws = Solver()
bylaws.add(ForAll(m, Implies(power_tools(m), trained(m))))        # (1)
bylaws.add(ForAll(m, Implies(volunteer(m), power_tools(m))))      # (2)
bylaws.add(ForAll(m, Not(And(under_18(m), trained(m)))))          # (3)
bylaws.add(ForAll(m, Implies(has_key(m), volunteer(m))))          # (4)
bylaws.add(ForAll(m, Implies(overdue(m), Not(power_tools(m)))))   # (5)
bylaws.add(Exists(m, has_key(m)))
bylaws.add(under_18(fen))

print('Consistent:', bylaws.check() == sat)

bylaws.push()
bylaws.add(has_key(fen))
print('Fen can have a key:', bylaws.check() == sat)
bylaws.pop()

bylaws.push()
bylaws.add(Exists(m, And(has_key(m), overdue(m))))
print('No key holder is overdue:', bylaws.check() == unsat)
bylaws.pop()
