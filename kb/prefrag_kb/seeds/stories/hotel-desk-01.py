from z3 import *

Clerk, (Ravi, Elke) = EnumSort('Clerk', ['Ravi', 'Elke'])
SpeaksItalian = Function('SpeaksItalian', Clerk, BoolSort())
WorksWeekends = Function('WorksWeekends', Clerk, BoolSort())
WorksNights = Function('WorksNights', Clerk, BoolSort())
HandlesGroups = Function('HandlesGroups', Clerk, BoolSort())
ServesBreakfast = Function('ServesBreakfast', Clerk, BoolSort())
KnowsRegulars = Function('KnowsRegulars', Clerk, BoolSort())
GetsCard = Function('GetsCard', Clerk, BoolSort())
c = Const('c', Clerk)

conditions = []
# Ravi speaks Italian.
conditions.append(SpeaksItalian(Ravi))
# Ravi does not work weekends.
conditions.append(Not(WorksWeekends(Ravi)))
# Elke works weekends.
conditions.append(WorksWeekends(Elke))
# If Ravi handles tour groups, then he works weekends or works nights.
conditions.append(Implies(HandlesGroups(Ravi), Or(WorksWeekends(Ravi), WorksNights(Ravi))))
# If Elke handles tour groups, then she works weekends or works nights.
conditions.append(Implies(HandlesGroups(Elke), Or(WorksWeekends(Elke), WorksNights(Elke))))
# Everyone who speaks Italian handles tour groups.
conditions.append(ForAll([c], Implies(SpeaksItalian(c), HandlesGroups(c))))
# Ravi either works nights or serves breakfast, but not both.
conditions.append(Xor(WorksNights(Ravi), ServesBreakfast(Ravi)))
# Elke either works nights or serves breakfast, but not both.
conditions.append(Xor(WorksNights(Elke), ServesBreakfast(Elke)))
# Elke does not speak Italian.
conditions.append(Not(SpeaksItalian(Elke)))
# If Ravi knows the regulars, then he serves breakfast.
conditions.append(Implies(KnowsRegulars(Ravi), ServesBreakfast(Ravi)))
# If Elke knows the regulars, then she serves breakfast.
conditions.append(Implies(KnowsRegulars(Elke), ServesBreakfast(Elke)))
# Anyone who gets a Christmas card knows the regulars.
conditions.append(ForAll([c], Implies(GetsCard(c), KnowsRegulars(c))))
# Elke gets a Christmas card.
conditions.append(GetsCard(Elke))


def is_sat(formula):
    solver = Solver()
    solver.add(conditions)
    solver.add(formula)
    return solver.check() == sat


if not is_sat(Not(GetsCard(Ravi))):
    print('(A)')
elif not is_sat(GetsCard(Ravi)):
    print('(B)')
else:
    print('(C)')
