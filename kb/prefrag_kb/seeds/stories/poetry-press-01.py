from z3 import *

Person = DeclareSort('Person')
Work = DeclareSort('Work')
Press = DeclareSort('Press')

SmallPress = Function('SmallPress', Press, BoolSort())
Publishes = Function('Publishes', Press, Work, BoolSort())
Book = Function('Book', Work, BoolSort())
Editor = Function('Editor', Person, BoolSort())
Admires = Function('Admires', Person, Work, BoolSort())
Wrote = Function('Wrote', Person, Work, BoolSort())
Original = Function('Original', Work, BoolSort())
WellCrafted = Function('WellCrafted', Work, BoolSort())
Remaindered = Function('Remaindered', Work, BoolSort())
Invited = Function('Invited', Person, BoolSort())

lantern_yard, h = Consts('lantern_yard h', Press)
salt_hours, b = Consts('salt_hours b', Work)
imre, p = Consts('imre p', Person)

s = Solver()
s.add(SmallPress(lantern_yard))
# a small press's titles are all books with an admiring editor
s.add(ForAll([h, b], Implies(And(SmallPress(h), Publishes(h, b)),
                             And(Book(b), Exists([p], And(Editor(p), Admires(p, b)))))))
# admired by an editor -> original or well crafted
s.add(ForAll([p, b], Implies(And(Book(b), Editor(p), Admires(p, b)), Or(Original(b), WellCrafted(b)))))
# Salt Hours
s.add(Book(salt_hours), Wrote(imre, salt_hours), Publishes(lantern_yard, salt_hours))
# authors of original books get an invitation
s.add(ForAll([p, b], Implies(And(Wrote(p, b), Book(b), Original(b)), Invited(p))))
# well-crafted books stay in stock
s.add(ForAll([b], Implies(And(Book(b), WellCrafted(b)), Not(Remaindered(b)))))

can_be_true = s.check(Invited(imre)) == sat
can_be_false = s.check(Not(Invited(imre))) == sat
if can_be_true and can_be_false:
    print('C')
elif can_be_true:
    print('A')
else:
    print('B')
