from z3 import *

Person = DeclareSort('Person')


def declare(name):
    return Function(name, Person, BoolSort())


Employee = declare('Employee')
WorksFromHomeOften = declare('WorksFromHomeOften')
GivenFurnitureAllowance = declare('GivenFurnitureAllowance')
SubmitsDeskPhoto = declare('SubmitsDeskPhoto')
AttendsPostureWorkshop = declare('AttendsPostureWorkshop')
TakesAdviceSeriously = declare('TakesAdviceSeriously')
WorksFromSofa = declare('WorksFromSofa')
ValuesPrivacy = declare('ValuesPrivacy')
HasLocker = declare('HasLocker')
CyclesToWork = declare('CyclesToWork')
ReimbursedForParking = declare('ReimbursedForParking')
joaquim, x = Consts('joaquim x', Person)

solver = Solver()
# Frequent home workers get the allowance.
solver.add(ForAll([x], Implies(And(Employee(x), WorksFromHomeOften(x)), GivenFurnitureAllowance(x))))
# The allowance comes with a photo or a workshop.
solver.add(ForAll([x], Implies(And(Employee(x), GivenFurnitureAllowance(x)),
                               Or(SubmitsDeskPhoto(x), AttendsPostureWorkshop(x)))))
# Serious workshop-goers keep off the sofa.
solver.add(ForAll([x], Implies(And(AttendsPostureWorkshop(x), TakesAdviceSeriously(x)), Not(WorksFromSofa(x)))))
# All workshop-goers are serious.
solver.add(ForAll([x], Implies(AttendsPostureWorkshop(x), TakesAdviceSeriously(x))))
# Private people send no photo.
solver.add(ForAll([x], Implies(ValuesPrivacy(x), Not(SubmitsDeskPhoto(x)))))
# The other employees have lockers.
solver.add(ForAll([x], Implies(And(Employee(x), Not(WorksFromHomeOften(x))), HasLocker(x))))
# Some locker holders cycle.
solver.add(Exists([x], And(Employee(x), HasLocker(x), CyclesToWork(x))))
# About Joaquim.
solver.add(Employee(joaquim), WorksFromSofa(joaquim), ValuesPrivacy(joaquim))
solver.add(Implies(CyclesToWork(joaquim),
                   And(Not(GivenFurnitureAllowance(joaquim)), Not(ReimbursedForParking(joaquim)))))

conclusion = Implies(HasLocker(joaquim), WorksFromHomeOften(joaquim))
if solver.check(Not(conclusion)) == unsat:
    print('(A)')
elif solver.check(conclusion) == unsat:
    print('(B)')
else:
    print('(C)')
