from z3 import *

colours = ["amber", "grey", "navy", "pink", "teal"]
index = {c: Int(c) for c in colours}  # 0 is the leftmost

s = Solver()
s.add(Distinct(*index.values()))
s.add([And(i >= 0, i < 5) for i in index.values()])

# navy is left of amber
s.add(index["navy"] < index["amber"])
# teal is at the right-hand end
s.add(index["teal"] == 4)
# grey, then pink, with nothing between
s.add(index["pink"] == index["grey"] + 1)
# amber is second from the left
s.add(index["amber"] == 1)

for letter, colour in zip("ABCDE", colours):
    s.push()
    s.add(index[colour] != 3)
    print(f"{letter}: {s.check() == unsat}")
    s.pop()
