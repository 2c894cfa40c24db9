from z3 import *

Ghost, (prudence, aldous, grey_boy) = EnumSort('Ghost', ['prudence', 'aldous', 'grey_boy'])
g = Const('g', Ghost)
does = {
    'rattles': Function('rattles_chains', Ghost, BoolSort()),
    'slams': Function('slams_doors', Ghost, BoolSort()),
    'wakes': Function('wakes_guests', Ghost, BoolSort()),
    'attic': Function('haunts_attic', Ghost, BoolSort()),
    'east_wing': Function('haunts_east_wing', Ghost, BoolSort()),
    'mirrors': Function('appears_in_mirrors', Ghost, BoolSort()),
}


def one_noise_wakes(who):
    return Implies(Xor(does['rattles'](who), does['slams'](who)), does['wakes'](who))


def mirrors_unless_attic(who):
    return Implies(Not(does['attic'](who)), does['mirrors'](who))


s = Solver()
s.add(does['rattles'](prudence))
s.add(Not(does['rattles'](aldous)))
s.add(does['attic'](grey_boy))
s.add(one_noise_wakes(prudence))
s.add(one_noise_wakes(aldous))
s.add(Not(does['wakes'](prudence)))
s.add(Not(does['wakes'](aldous)))
s.add(ForAll([g], Implies(does['slams'](g), does['east_wing'](g))))
s.add(Implies(does['attic'](grey_boy), Not(does['slams'](grey_boy))))
s.add(Xor(does['east_wing'](prudence), does['attic'](prudence)))
s.add(mirrors_unless_attic(prudence))
s.add(mirrors_unless_attic(aldous))

claim = And(does['mirrors'](prudence), Not(does['slams'](aldous)))
if s.check(Not(claim)) == unsat:
    print('A) True')
elif s.check(claim) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
