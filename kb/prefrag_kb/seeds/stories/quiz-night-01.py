import z3

team = ('Harriet', 'Idris')


def B(person, what):
    return z3.Bool(person + ':' + what)


s = z3.Solver()
s.add(B('Harriet', 'capitals'), B('Idris', 'football'), z3.Not(B('Harriet', 'football')))
s.add(z3.Not(B('Idris', 'geography')))
for p in team:
    s.add(z3.Implies(z3.Or(B(p, 'capitals'), B(p, 'flags')), B(p, 'geography')))
    s.add(z3.Implies(B(p, 'geography'), z3.Xor(B(p, 'pen'), B(p, 'joker'))))
    s.add(z3.Implies(B(p, 'joker'), B(p, 'football')))
    s.add(z3.Implies(B(p, 'pen'), z3.Not(B(p, 'bar'))))

statement = z3.Or(B('Harriet', 'bar'), B('Idris', 'flags'))
if s.check(statement) != z3.sat:
    print('B) False')
elif s.check(z3.Not(statement)) != z3.sat:
    print('A) True')
else:
    print('C) Uncertain')
