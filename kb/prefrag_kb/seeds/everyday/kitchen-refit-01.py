import z3

DURATION = {
    "strip_out": 2, "plumbing": 3, "wiring": 2, "plastering": 2,
    "painting": 2, "floor": 1, "cabinets": 4, "worktop": 1,
}
AFTER = {
    "plumbing": ["strip_out"],
    "wiring": ["strip_out"],
    "plastering": ["plumbing", "wiring"],
    "painting": ["plastering"],
    "floor": ["plastering"],
    "cabinets": ["floor"],
    "worktop": ["cabinets", "painting"],
}
DRYING_DAYS = 3


class Project:
    def __init__(self):
        self.start = {job: z3.Int(f"start_{job}") for job in DURATION}
        self.opt = z3.Optimize()
        for begin in self.start.values():
            self.opt.add(begin >= 0)

    def end(self, job):
        return self.start[job] + DURATION[job]

    def wait_for(self, job, earlier, lag=0):
        self.opt.add(self.start[job] >= self.end(earlier) + lag)

    def keep_apart(self, one, other):
        self.opt.add(z3.Or(self.end(one) <= self.start[other], self.end(other) <= self.start[one]))

    def shortest(self):
        length = z3.Int("length")
        self.opt.add([length >= self.end(job) for job in DURATION])
        self.opt.minimize(length)
        if self.opt.check() != z3.sat:
            raise RuntimeError("no schedule")
        return self.opt.model()[length].as_long()


def main():
    refit = Project()
    for job, needs in AFTER.items():
        for earlier in needs:
            refit.wait_for(job, earlier)
    refit.keep_apart("plumbing", "wiring")
    refit.wait_for("painting", "plastering", lag=DRYING_DAYS)
    refit.keep_apart("painting", "cabinets")
    print(refit.shortest(), "working days")


if __name__ == "__main__":
    main()
