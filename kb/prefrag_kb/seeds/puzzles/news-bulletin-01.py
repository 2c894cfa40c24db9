from itertools import combinations

from z3 import Int, Or, Solver, sat

MINUTES = {"budget": 4, "election": 5, "flood": 3, "museum": 2, "strike": 3, "tennis": 1}
TOTAL = sum(MINUTES.values())

# Times are minutes past noon.
start = {report: Int(f"start_{report}") for report in MINUTES}
end = {report: start[report] + MINUTES[report] for report in MINUTES}

solver = Solver()
for report in MINUTES:
    solver.add(start[report] >= 0, end[report] <= TOTAL)
for one, other in combinations(MINUTES, 2):
    solver.add(Or(end[one] <= start[other], end[other] <= start[one]))

solver.add(end["flood"] <= 8)
solver.add(start["tennis"] >= 10)
solver.add(start["election"] < start["budget"])
# Flood and strike are the three-minute reports.
solver.add(end["flood"] != start["strike"], end["strike"] != start["flood"])
solver.add(end["museum"] != TOTAL)

earliest = next(t for t in range(TOTAL) if solver.check(start["budget"] == t) == sat)
for letter, minute in {"A": 5, "B": 6, "C": 7, "D": 8, "E": 10}.items():
    if minute == earliest:
        print(f"{letter}) 12:{minute:02d}")
