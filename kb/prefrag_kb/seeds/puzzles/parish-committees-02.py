from z3 import *

names = "Kaur Lindqvist Mbeki Norris Yilmaz".split()
finance = {n: Bool("finance_" + n) for n in names}
heritage = {n: Bool("heritage_" + n) for n in names}
planning = {n: Bool("planning_" + n) for n in names}

s = Solver()

# one or two committees a head: some, but never all three
for n in names:
    s.add(Or(finance[n], heritage[n], planning[n]))
    s.add(Not(And(finance[n], heritage[n], planning[n])))

# committee sizes
s.add(PbEq([(finance[n], 1) for n in names], 3))
s.add(PbEq([(heritage[n], 1) for n in names], 2))
s.add(PbEq([(planning[n], 1) for n in names], 2))

for committee in (finance, heritage, planning):
    # Kaur and Lindqvist are kept apart
    s.add(Or(Not(committee["Kaur"]), Not(committee["Lindqvist"])))
    # where Mbeki goes, Norris goes
    s.add(Implies(committee["Mbeki"], committee["Norris"]))

s.add(heritage["Yilmaz"], Not(finance["Kaur"]))
s.add(Implies(planning["Lindqvist"], planning["Yilmaz"]))


def must_be_false(statement):
    return s.check(statement) == unsat


if must_be_false(heritage["Mbeki"]):
    print("A")
if must_be_false(heritage["Norris"]):
    print("B")
if must_be_false(PbEq([(finance["Mbeki"], 1), (heritage["Mbeki"], 1), (planning["Mbeki"], 1)], 2)):
    print("C")
if must_be_false(And(planning["Kaur"], planning["Yilmaz"])):
    print("D")
if must_be_false(Not(finance["Lindqvist"])):
    print("E")
