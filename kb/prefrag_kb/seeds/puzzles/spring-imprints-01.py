from z3 import *

Imprint, (Finch, Heron, Kestrel) = EnumSort("Imprint", ["Finch", "Heron", "Kestrel"])
books = ["atlas", "biography", "cookbook", "memoir", "novel", "dictionary", "thriller"]
imprint = {book: Const(f"imprint_of_{book}", Imprint) for book in books}


def issued_by(house):
    return Sum([If(imprint[book] == house, 1, 0) for book in books])


solver = Solver()
solver.add([issued_by(house) >= 1 for house in (Finch, Heron, Kestrel)])
solver.add(issued_by(Heron) == issued_by(Finch) + 1)
solver.add(imprint["atlas"] != imprint["biography"])
solver.add(imprint["memoir"] == imprint["thriller"])
solver.add(imprint["cookbook"] != Kestrel, imprint["novel"] != Heron)
solver.add(Implies(imprint["dictionary"] == Finch, imprint["atlas"] == Finch))
solver.add(imprint["biography"] == imprint["novel"])


def allocation(finch, heron, kestrel):
    return And([imprint[b] == Finch for b in finch]
               + [imprint[b] == Heron for b in heron]
               + [imprint[b] == Kestrel for b in kestrel])


options = {
    "A": allocation(["atlas"], ["memoir", "thriller"], ["biography", "cookbook", "novel", "dictionary"]),
    "B": allocation(["biography", "novel"], ["atlas", "cookbook", "dictionary"], ["memoir", "thriller"]),
    "C": allocation(["cookbook", "dictionary"], ["atlas", "memoir", "thriller"], ["biography", "novel"]),
    "D": allocation(["atlas", "cookbook"], ["biography", "novel", "dictionary"], ["memoir", "thriller"]),
    "E": allocation(["atlas", "memoir"], ["cookbook", "dictionary", "thriller"], ["biography", "novel"]),
}
for letter, option in options.items():
    solver.push()
    solver.add(option)
    if solver.check() == sat:
        print(f"({letter})")
    solver.pop()
