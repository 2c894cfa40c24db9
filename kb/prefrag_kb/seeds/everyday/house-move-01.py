from z3 import *

weight = dict(books=14, records=11, pans=8, tools=9, plates=7, glasses=4, bleach=3)
LIMIT = 20


def fits_in(n):
    crate = {item: Int(item) for item in weight}
    s = Solver()
    for c in crate.values():
        s.add(1 <= c, c <= n)
    for k in range(1, n + 1):
        s.add(Sum([If(crate[item] == k, kg, 0) for item, kg in weight.items()]) <= LIMIT)
    s.add(crate["glasses"] != crate["tools"], crate["glasses"] != crate["books"])
    for kitchen in ("pans", "plates", "glasses"):
        s.add(crate["bleach"] != crate[kitchen])
    s.add(crate["plates"] == crate["glasses"])
    s.add(crate["tools"] != crate["records"])
    return s.check() == sat


for n in range(1, len(weight) + 1):
    if fits_in(n):
        print(n, "crates")
        break
