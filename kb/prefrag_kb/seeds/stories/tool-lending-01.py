from z3 import And, BoolSort, Consts, DeclareSort, ForAll, Function, Implies, Not, Or, Solver, unsat

Person, Tool = DeclareSort("Person"), DeclareSort("Tool")
lends = Function("lends", Person, Tool, Person, BoolSort())  # lender, thing, borrower
neighbour_of = Function("neighbour_of", Person, Person, BoolSort())
trusts = Function("trusts", Person, Person, BoolSort())
broke = Function("broke", Person, Tool, BoolSort())
belongs_to = Function("belongs_to", Tool, Person, BoolSort())
pays_fund = Function("pays_fund", Person, BoolSort())

odile, bram, cas, p, q = Consts("odile bram cas p q", Person)
ladder, trimmer, t = Consts("ladder trimmer t", Tool)

facts = [
    ForAll([p, t, q], Implies(And(lends(p, t, q), neighbour_of(q, p)), trusts(p, q))),
    ForAll([p, q, t], Implies(And(broke(q, t), belongs_to(t, p)), Not(trusts(p, q)))),
    And(belongs_to(ladder, odile), belongs_to(trimmer, bram)),
    And(lends(odile, ladder, bram), neighbour_of(bram, odile)),
    Or(broke(bram, ladder), broke(cas, ladder)),
    ForAll([p, t], Implies(broke(p, t), pays_fund(p))),
]


def classify(statement):
    for label, denial in (("(A) True", Not(statement)), ("(B) False", statement)):
        solver = Solver()
        solver.add(*facts, denial)
        if solver.check() == unsat:
            return label
    return "(C) Uncertain"


print(classify(And(pays_fund(cas), Not(trusts(odile, cas)))))
