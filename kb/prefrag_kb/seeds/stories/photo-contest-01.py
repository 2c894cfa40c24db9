from z3 import *

Judge = DeclareSort('Judge')
Entry, (fog, herons, market_day) = EnumSort('Entry', ['fog', 'herons', 'market_day'])
Likes = Function('Likes', Judge, Entry, BoolSort())
Retouched = Function('Retouched', Entry, BoolSort())
WinsRosette = Function('WinsRosette', Entry, BoolSort())
achterberg, bose, j = Consts('achterberg bose j', Judge)
e = Const('e', Entry)

s = Solver()
s.add(Distinct(achterberg, bose))
# Every judge of the county photo contest likes at least one entry.
s.add(ForAll([j], Or([Likes(j, entry) for entry in (fog, herons, market_day)])))
# No judge likes an entry that has been retouched.
s.add(ForAll([j, e], Implies(Retouched(e), Not(Likes(j, e)))))
# An entry wins a rosette if all the judges like it.
s.add(ForAll([e], Implies(ForAll([j], Likes(j, e)), WinsRosette(e))))
# "Two Herons" has been retouched.
s.add(Retouched(herons))
# Ms Achterberg likes every entry that has not been retouched.
s.add(ForAll([e], Implies(Not(Retouched(e)), Likes(achterberg, e))))
# "Fog on the Weir" has not been retouched.
s.add(Not(Retouched(fog)))

if s.check(Not(WinsRosette(fog))) == unsat:
    print('(A)')
elif s.check(WinsRosette(fog)) == unsat:
    print('(B)')
else:
    print('(C)')
