from z3 import *

Team = DeclareSort("Team")
sig = (Team, BoolSort())
Northern = Function("Northern", *sig)
Promoted = Function("Promoted", *sig)
HasCoach = Function("HasCoach", *sig)
ReviewsReplays = Function("ReviewsReplays", *sig)
HiresAnalyst = Function("HiresAnalyst", *sig)
Predictable = Function("Predictable", *sig)
Rattled = Function("Rattled", *sig)
Survives = Function("Survives", *sig)
voles, kestrels, t = Consts("voles kestrels t", Team)

s = Solver()
# promotion requires a coach
s.add(ForAll(t, Implies(And(Northern(t), Promoted(t)), HasCoach(t))))
# coached teams review replays; some have an analyst as well
s.add(ForAll(t, Implies(HasCoach(t), ReviewsReplays(t))))
s.add(Exists(t, And(HasCoach(t), HiresAnalyst(t))))
# reviewing rules out both weaknesses
s.add(ForAll(t, Implies(ReviewsReplays(t), And(Not(Predictable(t)), Not(Rattled(t))))))
# rattled, or else through the group stage
s.add(ForAll(t, Or(Rattled(t), Survives(t))))
# the two named teams
s.add(Northern(voles), Northern(kestrels))
s.add(Or(Promoted(voles), Promoted(kestrels)))
s.add(Not(HiresAnalyst(kestrels)))

options = {"A": "True", "B": "False", "C": "Uncertain"}
if s.check(Not(Survives(voles))) == unsat:
    pick = "A"
elif s.check(Survives(voles)) == unsat:
    pick = "B"
else:
    pick = "C"
print(f"{pick}) {options[pick]}")
