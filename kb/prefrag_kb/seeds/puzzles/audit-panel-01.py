from z3 import *

people_sort, (Adeyemi, Dunn, Eriksen, Grant, Hale, Novak, Ruiz, Vance) = EnumSort(
    'people', ['Adeyemi', 'Dunn', 'Eriksen', 'Grant', 'Hale', 'Novak', 'Ruiz', 'Vance'])
aldermen = [Adeyemi, Dunn, Eriksen]
residents = [Grant, Hale, Novak, Ruiz, Vance]
serves = Function('serves', people_sort, BoolSort())

solver = Solver()

# an audit panel of exactly four members
solver.add(Sum([If(serves(p), 1, 0) for p in aldermen + residents]) == 4)

# The panel includes at least one alderman, but not all three
solver.add(Or([serves(p) for p in aldermen]))
solver.add(Not(And([serves(p) for p in aldermen])))

# Grant will not serve if Dunn does
solver.add(Implies(serves(Dunn), Not(serves(Grant))))

# Novak serves only if both Adeyemi and Hale serve
solver.add(Implies(serves(Novak), And(serves(Adeyemi), serves(Hale))))

# Either Ruiz or Vance serves, but not both
solver.add(Xor(serves(Ruiz), serves(Vance)))

# Vance cannot serve without Eriksen
solver.add(Implies(serves(Vance), serves(Eriksen)))

# If Hale is not appointed
solver.add(Not(serves(Hale)))

pairs = [(Adeyemi, Grant), (Adeyemi, Ruiz), (Dunn, Eriksen), (Eriksen, Vance), (Grant, Ruiz)]
for letter, (first, second) in zip('ABCDE', pairs):
    solver.push()
    solver.add(Not(And(serves(first), serves(second))))
    if solver.check() == unsat:
        print('(%s)' % letter)
    solver.pop()
