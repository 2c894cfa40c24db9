from z3 import *

Musician = DeclareSort('Musician')
dexter, nell, amadou, x = Consts('dexter nell amadou x', Musician)
reads_charts = Function('reads_charts', Musician, BoolSort())
plays_by_ear = Function('plays_by_ear', Musician, BoolSort())
listens_closely = Function('listens_closely', Musician, BoolSort())
takes_solos = Function('takes_solos', Musician, BoolSort())
keeps_time = Function('keeps_time', Musician, BoolSort())
anchors_band = Function('anchors_band', Musician, BoolSort())
counts_in = Function('counts_in', Musician, BoolSort())
writes_arrangements = Function('writes_arrangements', Musician, BoolSort())
double_share = Function('double_share', Musician, BoolSort())
buys_drinks = Function('buys_drinks', Musician, BoolSort())

solver = Solver()
# Dexter reads charts.
solver.add(reads_charts(dexter))
# Nell does not read charts.
solver.add(Not(reads_charts(nell)))
# Amadou plays by ear.
solver.add(plays_by_ear(amadou))
# Nell either reads charts or plays by ear, but not both.
solver.add(Xor(reads_charts(nell), plays_by_ear(nell)))
# Dexter either reads charts or plays by ear, but not both.
solver.add(Xor(reads_charts(dexter), plays_by_ear(dexter)))
# Everyone who plays by ear listens closely.
solver.add(ForAll([x], Implies(plays_by_ear(x), listens_closely(x))))
# If Nell listens closely, then she either takes solos or keeps time.
solver.add(Implies(listens_closely(nell), Xor(takes_solos(nell), keeps_time(nell))))
# If Amadou listens closely, then he either takes solos or keeps time.
solver.add(Implies(listens_closely(amadou), Xor(takes_solos(amadou), keeps_time(amadou))))
# Nell does not take solos.
solver.add(Not(takes_solos(nell)))
# Amadou takes solos.
solver.add(takes_solos(amadou))
# If Nell keeps time, then she anchors the band and counts in the tunes.
solver.add(Implies(keeps_time(nell), And(anchors_band(nell), counts_in(nell))))
# If Dexter keeps time, then he anchors the band and counts in the tunes.
solver.add(Implies(keeps_time(dexter), And(anchors_band(dexter), counts_in(dexter))))
# Dexter does not count in the tunes.
solver.add(Not(counts_in(dexter)))
# Anyone who anchors the band or writes arrangements gets a double share.
solver.add(ForAll([x], Implies(Or(anchors_band(x), writes_arrangements(x)), double_share(x))))
# Dexter writes arrangements.
solver.add(writes_arrangements(dexter))
# If Amadou gets a double share, then he buys the drinks.
solver.add(Implies(double_share(amadou), buys_drinks(amadou)))

if solver.check(Not(double_share(nell))) == unsat:
    print('(A)')
elif solver.check(double_share(nell)) == unsat:
    print('(B)')
else:
    print('(C)')
