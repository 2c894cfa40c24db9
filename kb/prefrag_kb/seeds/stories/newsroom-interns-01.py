from z3 import *

interns = ['Calla', 'Dov']


def flags(label):
    return {name: Bool(f'{name}.{label}') for name in interns}


checks_sources = flags('checks_sources')
misses_deadlines = flags('misses_deadlines')
accurate = flags('accurate')
slow = flags('slow')
covers_council = flags('covers_council')
covers_sport = flags('covers_sport')
learns_shorthand = flags('learns_shorthand')
owns_recorder = flags('owns_recorder')

s = Solver()

# Facts
s.add(checks_sources['Calla'], checks_sources['Dov'])
s.add(Not(misses_deadlines['Calla']))
s.add(Not(covers_sport['Dov']), covers_sport['Calla'])
s.add(owns_recorder['Dov'])

# Rules that apply to both interns
for i in interns:
    s.add(Implies(checks_sources[i], Or(accurate[i], slow[i])))
    s.add(Implies(slow[i], misses_deadlines[i]))
    s.add(Implies(accurate[i], Xor(covers_council[i], covers_sport[i])))
    s.add(Implies(covers_council[i], learns_shorthand[i]))

# Only said of Calla
s.add(Implies(learns_shorthand['Calla'], Not(owns_recorder['Calla'])))

q = learns_shorthand['Dov']
table = {'A': s.check(Not(q)) == unsat, 'B': s.check(q) == unsat}
table['C'] = not any(table.values())
for option, right in table.items():
    print(f'Option {option}: {right}')
