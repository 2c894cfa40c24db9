from z3 import *

Staff = DeclareSort('Staff')
Room = DeclareSort('Room')
guide = Function('guide', Staff, BoolSort())
gallery = Function('gallery', Room, BoolSort())
watches = Function('watches', Staff, Room, BoolSort())
torch = Function('torch', Staff, BoolSort())
briefed = Function('briefed', Staff, BoolSort())
perpetua, osric, g = Consts('perpetua osric g', Staff)
lace, hat, r = Consts('lace hat r', Room)

s = Solver()
s.add(ForAll(r, Implies(gallery(r), Exists(g, And(guide(g), watches(g, r))))))
s.add(ForAll(g, Implies(guide(g), Not(And(watches(g, lace), watches(g, hat))))))
s.add(gallery(lace), gallery(hat), lace != hat)
s.add(ForAll(g, Implies(And(guide(g), watches(g, lace)), torch(g))))
s.add(ForAll(g, Implies(torch(g), briefed(g))))
s.add(guide(perpetua), briefed(perpetua))
s.add(guide(osric), osric != perpetua, watches(osric, hat))

q = watches(perpetua, lace)
r_yes, r_no = s.check(q), s.check(Not(q))
if r_no == unsat:
    print('A')
elif r_yes == unsat:
    print('B')
elif r_yes == sat and r_no == sat:
    print('C')
