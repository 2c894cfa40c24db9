from z3 import *

Person = DeclareSort('Person')
Company = DeclareSort('Company')
Founded = Function('Founded', Person, Company, BoolSort())
KeepsMajority = Function('KeepsMajority', Person, Company, BoolSort())
Controls = Function('Controls', Person, Company, BoolSort())
Public = Function('Public', Company, BoolSort())
WoundUp = Function('WoundUp', Company, BoolSort())
HarbingerInvests = Function('HarbingerInvests', Company, BoolSort())
WritesMemoir = Function('WritesMemoir', Person, BoolSort())
Rich = Function('Rich', Person, BoolSort())
lucia, p = Consts('lucia p', Person)
tessellate, c = Consts('tessellate c', Company)


class Story:
    def __init__(self):
        self.solver = Solver()

    def given(self, formula):
        self.solver.add(formula)

    def judge(self, formula):
        if self.solver.check(Not(formula)) == unsat:
            return '(A)'
        if self.solver.check(formula) == unsat:
            return '(B)'
        return '(C)'


story = Story()
story.given(ForAll([p, c], Implies(And(Founded(p, c), KeepsMajority(p, c)), Controls(p, c))))
story.given(ForAll([p, c], Implies(Public(c), Not(Controls(p, c)))))
story.given(ForAll([c], Implies(HarbingerInvests(c), Or(Public(c), WoundUp(c)))))
story.given(And(Founded(lucia, tessellate), HarbingerInvests(tessellate)))
story.given(ForAll([p], Implies(Exists([c], And(Founded(p, c), WoundUp(c))), WritesMemoir(p))))
story.given(Not(WritesMemoir(lucia)))
story.given(Exists([p, c], And(Founded(p, c), Public(c), Rich(p))))

print(story.judge(And(Rich(lucia), Not(KeepsMajority(lucia, tessellate)))))
