from z3 import *

people = ('sanna', 'teo')
props = ('sharpens', 'holds_edge', 'lands_axel', 'trains_at_dawn', 'chorus', 'silver', 'solo')
atom = {(who, what): Bool(f'{what}({who})') for who in people for what in props}


def everyone(rule):
    return And([rule(who) for who in people])


s = Solver()
s.add(atom['sanna', 'sharpens'])
s.add(Not(atom['teo', 'sharpens']))
s.add(Implies(atom['sanna', 'sharpens'], atom['sanna', 'holds_edge']))
s.add(Implies(atom['teo', 'sharpens'], atom['teo', 'holds_edge']))
# "only if": the axel needs both
s.add(everyone(lambda p: Implies(atom[p, 'lands_axel'], And(atom[p, 'holds_edge'], atom[p, 'trains_at_dawn']))))
s.add(Not(atom['sanna', 'trains_at_dawn']))
s.add(atom['teo', 'trains_at_dawn'])
s.add(Xor(atom['sanna', 'lands_axel'], atom['sanna', 'chorus']))
s.add(everyone(lambda p: Implies(atom[p, 'chorus'], atom[p, 'silver'])))
s.add(everyone(lambda p: Implies(atom[p, 'silver'], Not(atom[p, 'solo']))))

stmt = Or(atom['sanna', 'solo'], Not(atom['sanna', 'holds_edge']))
is_forced = s.check(Not(stmt)) == unsat
is_excluded = s.check(stmt) == unsat
print('A', is_forced)
print('B', is_excluded)
print('C', not (is_forced or is_excluded))
