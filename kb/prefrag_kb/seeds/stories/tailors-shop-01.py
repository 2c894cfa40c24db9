from z3 import *

A = {k: Bool('anouk_' + k) for k in ('measures', 'silk', 'wastes', 'shears', 'gowns', 'waistcoats', 'brides', 'grooms')}
B = {k: Bool('basil_' + k) for k in ('measures', 'silk', 'tweed', 'wastes', 'shears', 'gowns', 'waistcoats', 'brides')}

s = Solver()
s.add(A['measures'])                                              # Anouk measures twice
s.add(A['silk'])                                                  # Anouk cuts silk
s.add(B['tweed'])                                                 # Basil cuts tweed
s.add(Implies(B['measures'], Not(B['wastes'])))                   # careful Basil wastes nothing
s.add(Implies(A['measures'], Not(A['wastes'])))                   # same for Anouk
for T in (A, B):                                                  # silk: waste or sharp shears
    s.add(Implies(T['silk'], Or(T['wastes'], T['shears'])))
s.add(Implies(A['shears'], Xor(A['gowns'], A['waistcoats'])))
s.add(Implies(B['shears'], Xor(B['gowns'], B['waistcoats'])))
s.add(A['waistcoats'])
s.add(Not(B['waistcoats']))
for T in (A, B):                                                  # brides need gowns
    s.add(Implies(T['brides'], T['gowns']))
s.add(B['brides'])
s.add(Or(A['brides'], A['grooms']))

st = Implies(A['silk'], Not(A['grooms']))
if s.check(st) == unsat:
    print('B) False')
elif s.check(Not(st)) == unsat:
    print('A) True')
else:
    print('C) Uncertain')
