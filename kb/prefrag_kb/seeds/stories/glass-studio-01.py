from z3 import *

Piece = DeclareSort('Piece')
names = ['vase', 'from_furnace', 'hand_blown', 'cracks', 'cooled_slowly', 'in_window',
         'night_in_kiln', 'cobalt', 'cheap', 'colourless']
P = {n: Function(n, Piece, BoolSort()) for n in names}
x = Const('x', Piece)

s = Solver()
# All the vases that come out of Marit's furnace are hand-blown.
s.add(ForAll(x, Implies(And(P['vase'](x), P['from_furnace'](x)), P['hand_blown'](x))))
# Hand-blown pieces will crack unless they are cooled slowly.
s.add(ForAll(x, Implies(And(P['hand_blown'](x), Not(P['cooled_slowly'](x))), P['cracks'](x))))
# Nothing that cracks is put in the shop window.
s.add(Not(Exists(x, And(P['cracks'](x), P['in_window'](x)))))
# Some of the vases from Marit's furnace are put in the shop window.
s.add(Exists(x, And(P['vase'](x), P['from_furnace'](x), P['in_window'](x))))
# Pieces that are cooled slowly spend the night in the kiln.
s.add(ForAll(x, Implies(P['cooled_slowly'](x), P['night_in_kiln'](x))))
# A piece that is tinted with cobalt is neither cheap nor colourless.
s.add(ForAll(x, Implies(P['cobalt'](x), Not(Or(P['cheap'](x), P['colourless'](x))))))

goal = ForAll(x, Implies(P['vase'](x), Not(P['night_in_kiln'](x))))

s.push()
s.add(Not(goal))
proved = s.check() == unsat
s.pop()
s.push()
s.add(goal)
refuted = s.check() == unsat
s.pop()

print('A) True' if proved else 'B) False' if refuted else 'C) Uncertain')
