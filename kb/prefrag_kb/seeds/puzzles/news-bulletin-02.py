from z3 import *

reports = ["budget", "election", "flood", "museum", "strike", "tennis"]
length = [4, 5, 3, 2, 3, 1]
BUDGET, ELECTION, FLOOD, MUSEUM, STRIKE, TENNIS = range(6)
rank = [Int(f"rank_{r}") for r in reports]


def begins(i):
    """Minutes already used when report i goes on air."""
    return Sum([If(rank[j] < rank[i], length[j], 0) for j in range(6) if j != i])


s = Solver()
s.add(Distinct(rank))
s.add([And(1 <= r, r <= 6) for r in rank])
s.add(begins(FLOOD) + length[FLOOD] <= 8)  # over by 12:08
s.add(Not(begins(TENNIS) < 10))  # not before 12:10
s.add(rank[ELECTION] < rank[BUDGET])
s.add(Abs(rank[FLOOD] - rank[STRIKE]) > 1)
s.add(rank[MUSEUM] != 6)

s.add(rank[STRIKE] == 1)  # the supposition

options = {
    "A": rank[FLOOD] == 2,
    "B": rank[TENNIS] == 5,
    "C": rank[ELECTION] == 3,
    "D": rank[BUDGET] == 4,
    "E": rank[MUSEUM] > rank[FLOOD],
}
for letter in options:
    s.push()
    s.add(options[letter])
    print(letter, s.check() == sat)
    s.pop()
