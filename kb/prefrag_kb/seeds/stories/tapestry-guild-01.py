from z3 import *

Person = DeclareSort("Person")
Thing = DeclareSort("Thing")
is_apprentice = Function("is_apprentice", Person, BoolSort())
is_master = Function("is_master", Person, BoolSort())
is_loom = Function("is_loom", Thing, BoolSort())
supervises = Function("supervises", Person, Person, BoolSort())
owns = Function("owns", Person, Thing, BoolSort())
pays_levy = Function("pays_levy", Person, BoolSort())
dyes_wool = Function("dyes_wool", Person, BoolSort())
wendeline, a, m = Consts("wendeline a m", Person)
t = Const("t", Thing)


def owns_a_loom(who):
    return Exists([t], And(is_loom(t), owns(who, t)))


s = Solver()
s.add(ForAll([a], Implies(is_apprentice(a), Exists([m], And(is_master(m), supervises(m, a))))))  # 1
s.add(ForAll([m], Implies(is_master(m), owns_a_loom(m))))  # 2
s.add(ForAll([m], Implies(owns_a_loom(m), pays_levy(m))))  # 3
s.add(ForAll([a], Implies(is_apprentice(a), Not(pays_levy(a)))))  # 4
s.add(is_apprentice(wendeline))  # 5
s.add(Exists([m], And(is_master(m), dyes_wool(m))))  # 6

conclusion = And(Exists([m], And(supervises(m, wendeline), pays_levy(m))), Not(is_master(wendeline)))
s.add(Not(conclusion))
print("A) Yes" if s.check() == unsat else "B) No")
