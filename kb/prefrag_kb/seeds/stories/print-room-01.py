from z3 import *

Printer = DeclareSort('Printer')
esme, fabian, x = Consts('esme fabian x', Printer)
vocabulary = {
    'lino': 'cuts lino', 'copper': 'etches copper', 'acid': 'uses acid', 'hand': 'prints by hand',
    'small': 'makes small editions', 'shop': 'supplies the gift shop', 'rent': 'pays full rent',
}
p = {key: Function(phrase, Printer, BoolSort()) for key, phrase in vocabulary.items()}


def anyone_who(a, b):
    return ForAll([x], Implies(p[a](x), p[b](x)))


s = Solver()
s.add(p['lino'](esme))
s.add(p['copper'](fabian))
s.add(Not(p['acid'](esme)))
s.add(anyone_who('copper', 'acid'))
s.add(Xor(p['copper'](esme), p['hand'](esme)))
s.add(Xor(p['copper'](fabian), p['hand'](fabian)))
s.add(Implies(And(p['lino'](esme), p['hand'](esme)), p['small'](esme)))
s.add(Implies(And(p['lino'](fabian), p['hand'](fabian)), p['small'](fabian)))
s.add(Implies(p['shop'](esme), Not(p['small'](esme))))
s.add(Implies(p['shop'](fabian), Not(p['small'](fabian))))
s.add(p['shop'](fabian))
s.add(anyone_who('rent', 'shop'))

claim = Or(p['rent'](esme), p['hand'](fabian))
result = 'C'
if s.check(Not(claim)) == unsat:
    result = 'A'
if s.check(claim) == unsat:
    result = 'B'
print(f'({result})')
