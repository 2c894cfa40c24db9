from z3 import *

Councillor, councillors = EnumSort("Councillor", ["Baptiste", "Chen", "Farrow", "Osei", "Quist", "Walsh"])
Baptiste, Chen, Farrow, Osei, Quist, Walsh = councillors
Portfolio, portfolios = EnumSort("Portfolio", ["education", "housing", "libraries", "parks", "transport", "youth"])
education, housing, libraries, parks, transport, youth = portfolios
receives = Function("receives", Councillor, Portfolio)

commitments = [Distinct([receives(c) for c in councillors])]
commitments.append(Or(receives(Baptiste) == housing, receives(Baptiste) == transport))
for c in (Chen, Farrow):
    commitments.append(And(receives(c) != education, receives(c) != youth))
commitments.append(Implies(receives(Osei) == libraries, receives(Quist) == parks))
commitments.append(Implies(receives(Chen) != housing, Or(receives(Walsh) == transport, receives(Farrow) == transport)))
commitments.append(Not(Or(receives(Walsh) == education, receives(Walsh) == parks)))
commitments.append((receives(Quist) == education) == (receives(Chen) == parks))


def acceptable(*handed_out):
    solver = Solver()
    solver.add(commitments)
    for c, p in zip(councillors, handed_out):
        solver.add(receives(c) == p)
    return solver.check() == sat


if acceptable(housing, parks, libraries, education, youth, transport): print("(A)")
if acceptable(transport, libraries, housing, education, parks, youth): print("(B)")
if acceptable(housing, libraries, transport, education, youth, parks): print("(C)")
if acceptable(transport, housing, parks, education, youth, libraries): print("(D)")
if acceptable(housing, libraries, youth, education, parks, transport): print("(E)")
