from z3 import *

# True: the goat is in the orchard. False: it is in the riverside.
names = ["Bramble", "Clover", "Fern", "Hazel", "Juniper", "Moss", "Poppy"]
in_orchard = {n: Bool(n + "_in_orchard") for n in names}
in_riverside = {n: Not(in_orchard[n]) for n in names}

kept = And(
    AtLeast(*in_orchard.values(), 3),
    AtLeast(*in_riverside.values(), 2),
    Xor(in_orchard["Bramble"], in_orchard["Hazel"]),
    Implies(in_orchard["Clover"], And(in_riverside["Juniper"], in_riverside["Moss"])),
    Or(in_orchard["Poppy"] == in_orchard["Juniper"], in_orchard["Poppy"] == in_orchard["Hazel"]),
)
original = Implies(in_riverside["Fern"], in_riverside["Bramble"])

substitutes = {
    "A": in_orchard["Fern"] == in_orchard["Bramble"],
    "B": Implies(in_riverside["Bramble"], in_riverside["Fern"]),
    "C": Not(And(in_riverside["Fern"], in_riverside["Hazel"])),
    "D": Implies(in_orchard["Hazel"], in_riverside["Fern"]),
    "E": in_orchard["Fern"] != in_orchard["Hazel"],
}

for letter, substitute in substitutes.items():
    s = Solver()
    s.add(kept, original != substitute)
    if s.check() == unsat:
        print(letter)
