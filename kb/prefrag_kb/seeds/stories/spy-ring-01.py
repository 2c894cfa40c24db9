from itertools import product
from z3 import *

agents = ['Finch', 'Heron', 'Linnet', 'Rook']
reports = {(a, b): Bool(f'{a}_reports_to_{b}') for a, b in product(agents, agents)}
cipher = {a: Bool(f'{a}_knows_cipher') for a in agents}

s = Solver()
for a in agents:
    s.add(Not(reports[a, a]))
    has_handler = Or([reports[a, b] for b in agents])
    if a == 'Rook':
        s.add(Not(has_handler))
    else:
        s.add(has_handler)
    s.add(Implies(reports[a, 'Rook'], cipher[a]))
    s.add(Implies(cipher[a], Not(reports[a, 'Finch'])))
s.add(reports['Heron', 'Finch'])
s.add(Not(reports['Finch', 'Heron']), Not(reports['Finch', 'Linnet']))

possible = set()
while s.check() == sat:
    knows = is_true(s.model().eval(cipher['Linnet'], model_completion=True))
    possible.add(knows)
    s.add(cipher['Linnet'] != knows)

if len(possible) == 2:
    print('Answer: C')
elif True in possible:
    print('Answer: A')
else:
    print('Answer: B')
