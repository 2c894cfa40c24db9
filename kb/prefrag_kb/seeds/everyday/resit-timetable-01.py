from itertools import combinations

from z3 import Abs, Distinct, If, Int, Optimize, Sum, sat

PAPERS = ["Algebra", "Biology", "Chemistry", "Drama", "Economics", "French"]
ENTRIES = {
    101: ["Algebra", "Biology", "Chemistry"],
    102: ["Algebra", "Economics"],
    103: ["Drama", "French", "Economics"],
    104: ["Biology", "French"],
}
HORIZON = 10  # comfortably more days than could be needed


def build_model() -> tuple[Optimize, object]:
    day = {paper: Int(f"day_{paper}") for paper in PAPERS}
    last_day = Int("last_day")
    opt = Optimize()
    opt.add(last_day <= HORIZON)
    for d in day.values():
        opt.add(d >= 1, d <= last_day)

    # hall capacity
    for sitting in range(1, HORIZON + 1):
        opt.add(Sum([If(d == sitting, 1, 0) for d in day.values()]) <= 2)

    # no clashes for any candidate
    for papers in ENTRIES.values():
        opt.add(Distinct([day[p] for p in papers]))

    # access arrangement: a clear day in between
    for first, second in combinations(ENTRIES[102], 2):
        opt.add(Abs(day[first] - day[second]) >= 2)

    opt.add(day["French"] == 2)
    opt.add(day["Chemistry"] > day["Biology"])

    # Drama has the hall to itself
    opt.add([day["Drama"] != day[p] for p in PAPERS if p != "Drama"])
    return opt, last_day


if __name__ == "__main__":
    opt, last_day = build_model()
    opt.minimize(last_day)
    if opt.check() == sat:
        print("Minimum number of days:", opt.model()[last_day])
    else:
        print("No timetable exists")
