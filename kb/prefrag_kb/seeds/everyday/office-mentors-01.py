from z3 import BoolSort, Consts, DeclareSort, Exists, ForAll, Function, Implies, And, Not, Solver, unsat

Employee = DeclareSort("Employee")
NewStarter = Function("NewStarter", Employee, BoolSort())
Senior = Function("Senior", Employee, BoolSort())
Mentors = Function("Mentors", Employee, Employee, BoolSort())  # Mentors(a, b): a mentors b
priyanka, gus, x, y = Consts("priyanka gus x y", Employee)

s = Solver()
s.add(ForAll([x], Implies(NewStarter(x), Exists([y], Mentors(y, x)))))
s.add(ForAll([x, y], Implies(Mentors(x, y), Senior(x))))
s.add(Not(Exists([x], And(Senior(x), NewStarter(x)))))
s.add(NewStarter(priyanka))
s.add(Mentors(gus, priyanka))


def impossible(formula):
    s.push()
    s.add(formula)
    result = s.check()
    s.pop()
    return result == unsat


statements = [
    NewStarter(gus),
    ForAll([x], Implies(NewStarter(x), Not(Mentors(x, x)))),
    Exists([y], Mentors(y, gus)),
    Exists([x], Senior(x)),
]
for number, statement in enumerate(statements, start=1):
    if impossible(Not(statement)):
        print(f"{number}. definitely true")
    elif impossible(statement):
        print(f"{number}. definitely false")
    else:
        print(f"{number}. can't tell")
