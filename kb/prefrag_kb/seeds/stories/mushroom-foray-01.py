from z3 import *

Mushroom = DeclareSort("Mushroom")
PickedByYsolde = Function("PickedByYsolde", Mushroom, BoolSort())
UnderBirch = Function("UnderBirch", Mushroom, BoolSort())
Poisonous = Function("Poisonous", Mushroom, BoolSort())
Ringed = Function("Ringed", Mushroom, BoolSort())
WhiteGills = Function("WhiteGills", Mushroom, BoolSort())
InBasket = Function("InBasket", Mushroom, BoolSort())
m = Const("m", Mushroom)


def build():
    s = Solver()
    s.add(ForAll([m], Implies(PickedByYsolde(m), UnderBirch(m))))
    s.add(Exists([m], And(UnderBirch(m), Poisonous(m))))
    s.add(ForAll([m], Implies(And(Ringed(m), WhiteGills(m)), Not(InBasket(m)))))
    s.add(ForAll([m], Implies(Poisonous(m), Not(InBasket(m)))))
    s.add(Exists([m], And(PickedByYsolde(m), InBasket(m))))
    s.add(ForAll([m], Implies(PickedByYsolde(m), WhiteGills(m))))
    return s


def impossible(formula):
    s = build()
    s.add(formula)
    return s.check() == unsat


def main():
    hypothesis = Exists([m], And(PickedByYsolde(m), Poisonous(m)))
    if impossible(Not(hypothesis)):
        print("(A) True")
    elif impossible(hypothesis):
        print("(B) False")
    else:
        print("(C) Uncertain")


if __name__ == "__main__":
    main()
