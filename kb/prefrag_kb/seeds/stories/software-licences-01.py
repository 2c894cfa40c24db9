from z3 import *

Pkg = DeclareSort('Pkg')
dep = Function('depends_on', Pkg, Pkg, BoolSort())
abandoned = Function('abandoned', Pkg, BoolSort())
flagged = Function('flagged', Pkg, BoolSort())
stable = Function('ships_in_stable', Pkg, BoolSort())
popular = Function('popular', Pkg, BoolSort())
quill, inkwell, blotter, nib, ledger = Consts('quill inkwell blotter nib ledger', Pkg)
p, q, r = Consts('p q r', Pkg)

s = Solver()
s.add(Distinct(quill, inkwell, blotter, nib, ledger))
s.add(ForAll([p, q, r], Implies(And(dep(p, q), dep(q, r)), dep(p, r))))
s.add(ForAll([p, q], Implies(And(dep(p, q), abandoned(q)), flagged(p))))
s.add(ForAll([p], Not(And(flagged(p), stable(p)))))
for user, used in [(quill, inkwell), (inkwell, blotter), (ledger, inkwell)]:
    s.add(dep(user, used))
s.add(Or(abandoned(blotter), abandoned(nib)))
s.add(stable(ledger))
s.add(Exists([p], And(dep(p, nib), popular(p))))

outcomes = [s.check(flagged(quill) == value) for value in (True, False)]
if outcomes == [sat, unsat]:
    print('(A)')
elif outcomes == [unsat, sat]:
    print('(B)')
else:
    print('(C)')
