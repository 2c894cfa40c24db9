from z3 import *

Person = DeclareSort('Person')
Book = DeclareSort('Book')
Language = DeclareSort('Language')

translated = Function('translated', Person, Book, Language, Language, BoolSort())
novel = Function('novel', Book, BoolSort())
reads = Function('reads', Person, Language, BoolSort())
writes = Function('writes', Person, Language, BoolSort())
grew_up_in_hungary = Function('grew_up_in_hungary', Person, BoolSort())
summer_school = Function('summer_school', Person, BoolSort())
eligible = Function('eligible', Person, BoolSort())
vigo_circle = Function('vigo_circle', Person, BoolSort())
translates_poetry = Function('translates_poetry', Person, BoolSort())

beatriz, p = Consts('beatriz p', Person)
ninth_orchard, b = Consts('ninth_orchard b', Book)
hungarian, galician, src, dst = Consts('hungarian galician src dst', Language)

s = Solver()
s.add(ForAll([p, b, src, dst],
             Implies(And(novel(b), translated(p, b, src, dst)), And(reads(p, src), writes(p, dst)))))
s.add(novel(ninth_orchard), translated(beatriz, ninth_orchard, hungarian, galician))
s.add(ForAll([p], Implies(reads(p, hungarian), Or(grew_up_in_hungary(p), summer_school(p)))))
s.add(ForAll([p], Implies(grew_up_in_hungary(p), Not(eligible(p)))))
s.add(ForAll([p], Implies(And(summer_school(p), writes(p, galician)), vigo_circle(p))))
s.add(eligible(beatriz))
s.add(Exists([p], And(vigo_circle(p), Not(translates_poetry(p)))))

hypothesis = ForAll([p], Implies(vigo_circle(p), Not(eligible(p))))


def test(f):
    s.push()
    s.add(f)
    r = s.check()
    s.pop()
    return r


if test(Not(hypothesis)) == unsat:
    print('(A)')
elif test(hypothesis) == unsat:
    print('(B)')
else:
    print('(C)')
