from z3 import *

Person = DeclareSort('Person')

Resident = Function('Resident', Person, BoolSort())  # x is a resident of Quarry Court
OwnsFlat = Function('OwnsFlat', Person, BoolSort())  # x owns their flat
LivesInAllYear = Function('LivesInAllYear', Person, BoolSort())  # x lives in it all year
MayVote = Function('MayVote', Person, BoolSort())  # x may vote at the meeting
ReceivesAccounts = Function('ReceivesAccounts', Person, BoolSort())  # x gets the accounts by post
Sublets = Function('Sublets', Person, BoolSort())  # x sublets their flat
ClaimsUninformed = Function('ClaimsUninformed', Person, BoolSort())  # x can honestly claim not to know
EmploysAgent = Function('EmploysAgent', Person, BoolSort())  # x employs an agent
CollectsRent = Function('CollectsRent', Person, BoolSort())  # x collects the rent in person

okonkwo = Const('okonkwo', Person)
x = Const('x', Person)

solver = Solver()
# Residents of Quarry Court who own their flats and live in them all year may vote at the annual meeting.
solver.add(ForAll([x], Implies(And(Resident(x), OwnsFlat(x), LivesInAllYear(x)), MayVote(x))))
# Anyone who may vote at the annual meeting receives the accounts by post.
solver.add(ForAll([x], Implies(MayVote(x), ReceivesAccounts(x))))
# People who sublet their flats do not live in them all year.
solver.add(ForAll([x], Implies(Sublets(x), Not(LivesInAllYear(x)))))
# Each resident either sublets their flat or lives in it all year.
solver.add(ForAll([x], Implies(Resident(x), Xor(Sublets(x), LivesInAllYear(x)))))
# No one who receives the accounts by post can honestly claim to be uninformed about the roof repairs.
solver.add(ForAll([x], Implies(ReceivesAccounts(x), Not(ClaimsUninformed(x)))))
# Mrs Okonkwo is a resident who owns her flat, and she can honestly claim to be uninformed about the roof repairs.
solver.add(And(Resident(okonkwo), OwnsFlat(okonkwo), ClaimsUninformed(okonkwo)))
# If she sublets her flat, she either employs an agent or collects the rent herself.
solver.add(Implies(Sublets(okonkwo), Or(EmploysAgent(okonkwo), CollectsRent(okonkwo))))

conclusion = Implies(Not(EmploysAgent(okonkwo)), CollectsRent(okonkwo))

solver.push()
solver.add(Not(conclusion))
negation = solver.check()
solver.pop()
solver.add(conclusion)
affirmation = solver.check()

if negation == unsat:
    print('(A)')
elif affirmation == unsat:
    print('(B)')
else:
    print('(C)')
