from z3 import BoolSort, Const, Consts, DeclareSort, Function, Solver, unsat
from z3 import And, Exists, ForAll, Implies, Not, Or

Person = DeclareSort('Person')
Language = DeclareSort('Language')

Speaks = Function('Speaks', Person, Language, BoolSort())
CanChat = Function('CanChat', Person, Person, BoolSort())
GrewUpInPorto = Function('GrewUpInPorto', Person, BoolSort())
FinishedCourse = Function('FinishedCourse', Person, BoolSort())
HearsOfVineyard = Function('HearsOfVineyard', Person, BoolSort())
LeavesEarly = Function('LeavesEarly', Person, BoolSort())

duarte, yuki, p, q = Consts('duarte yuki p q', Person)
portuguese, catalan = Consts('portuguese catalan', Language)
lang = Const('lang', Language)

shared_language = ForAll([p, q], Implies(Exists([lang], And(Speaks(p, lang), Speaks(q, lang))), CanChat(p, q)))
porto_rule = ForAll([p], Implies(GrewUpInPorto(p), Speaks(p, portuguese)))
course_rule = ForAll([p], Implies(FinishedCourse(p), Or(Speaks(p, portuguese), Speaks(p, catalan))))
about_duarte = GrewUpInPorto(duarte)
about_yuki = And(FinishedCourse(yuki), Not(Speaks(yuki, catalan)))
vineyard_rule = ForAll([p], Implies(CanChat(p, duarte), HearsOfVineyard(p)))
staying_rule = Not(Exists([p], And(HearsOfVineyard(p), LeavesEarly(p))))

solver = Solver()
solver.add(shared_language, porto_rule, course_rule, about_duarte, about_yuki, vineyard_rule, staying_rule)

claim = Not(LeavesEarly(yuki))
if solver.check(Not(claim)) == unsat:
    print('A) True')
elif solver.check(claim) == unsat:
    print('B) False')
else:
    print('C) Uncertain')
