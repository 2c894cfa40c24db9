"""Answers by brute force. Each letter is the initial of a name in the problem; a capital is its second attribute."""

from itertools import permutations, product

from tests.seed_oracles.puzzles2_worlds import (
    among,
    cannot,
    could,
    each,
    equals,
    having,
    holders,
    must,
    need_not,
    one_to_one,
    puzzle,
    replaces,
    settles,
    subsets,
)


@each("abcdefg", (1, 2, 3))
def grafts(w):
    yield all(w.count(k) >= 2 for k in (1, 2, 3))
    yield w.a > w.b
    yield w.c == w.f
    yield w.d != w.e and w.d != w.a
    yield w.g == 1 or w.e == 3
    yield w.c != 3


@each("abcklmrst", (0, 1))
def seeds(w):
    yield sum(w) == 5
    yield w.a + w.b + w.c and w.k + w.l + w.m and w.r + w.s + w.t
    yield w.a + w.b + w.c > w.r + w.s + w.t
    yield not (w.a and w.k)
    yield not w.s or w.m
    yield w.c == w.t
    yield w.l or w.b


@each("bcfhjmp", "OR")
def goats(w):
    yield w.count("O") >= 3 and w.count("R") >= 2
    yield w.b != w.h
    yield w.c != "O" or w.j == w.m == "R"
    yield w.f != "R" or w.b == "R"
    yield w.p == w.j or w.p == w.h


@each("imot", subsets("glps", 1, 2, 3))
def allotments(w):
    yield len(w.i) > len(w.m)
    yield not w.o & w.t
    yield holders(w, "l") == 3
    yield all("s" not in x for x in w if "p" in x)
    yield "g" in w.m and "p" in w.t
    yield len(w.o) == 2 and holders(w, "s") >= 1


@each("adeghnrv", (0, 1))
def panel(w):
    yield sum(w) == 4
    yield w.a + w.d + w.e <= 2 and w.a + w.d + w.e >= 1
    yield not w.g or not w.d
    yield not w.n or (w.a and w.h)
    yield w.r + w.v == 1
    yield w.e or not w.v


@each("klmny", subsets("fhp", 1, 2))
def committees(w):
    yield all(holders(w, c) == n for c, n in zip("fhp", (3, 2, 2), strict=True))
    yield not w.k & w.l
    yield w.m <= w.n
    yield "h" in w.y and "f" not in w.k
    yield "p" not in w.l or "p" in w.y


@one_to_one("bcfoqw", "EHLPTY")
def portfolios(w):
    yield w.b in "HT"
    yield "E" not in (w.c, w.f) and "Y" not in (w.c, w.f)
    yield w.o != "L" or w.q == "P"
    yield "T" in (w.w, w.f) or w.c == "H"
    yield w.w not in "EP"
    yield (w.q == "E") == (w.c == "P")


@puzzle("bdlmtBDLMT", lambda: (p + c for p in permutations(range(1, 6)) for c in product((0, 1), repeat=5)))
def agenda(w):
    closed = sorted(w[i] for i in range(5) if w[i + 5])
    yield len(closed) == 2 and closed[1] - closed[0] > 1
    yield 1 not in closed
    yield w.L and w.l < w.m
    yield abs(w.b - w.t) == 2
    yield not w.D and w.d > w.b


ORACLES = {
    "apple-rows-01": lambda: must(
        grafts(), lambda w: w.a == 3, lambda w: w.b == 1, lambda w: w.d == 2, lambda w: w.e == 3, lambda w: w.f == 2
    ),
    "apple-rows-02": lambda: could(
        grafts(lambda w: w.g == w.b),
        lambda w: w.a == 2,
        lambda w: w.d == w.c,
        lambda w: w.g == w.e,
        lambda w: w.count(3) == 3,
        lambda w: w.b == w.f,
    ),
    "apple-rows-03": lambda: settles(
        grafts(), lambda w: w.g == 3, lambda w: w.b == 2, lambda w: w.c == 1, lambda w: w.d == 1, lambda w: w.a == 2
    ),
    "seed-order-01": lambda: among(map(having, seeds()), "abkmr", "abclr", "bckmt", "bcmst", "bklms"),
    "seed-order-02": lambda: need_not(
        seeds(lambda w: not w.c), lambda w: w.a, lambda w: w.b, lambda w: w.l, lambda w: w.m, lambda w: w.r
    ),
    "goat-pastures-01": lambda: must(
        goats(lambda w: w.c == "O"),
        lambda w: w.count("R") >= 3,
        lambda w: w.count("O") == 3,
        lambda w: w.f == "O",
        lambda w: w.b == "R",
        lambda w: w.p == w.h,
    ),
    "goat-pastures-02": lambda: replaces(
        goats,
        3,
        lambda w: w.f == w.b,
        lambda w: w.b != "R" or w.f == "R",
        lambda w: not w.f == w.h == "R",
        lambda w: w.h != "O" or w.f == "R",
        lambda w: w.f != w.h,
    ),
    "allotment-crops-01": lambda: cannot(
        allotments(),
        lambda w: "s" in w.i,
        lambda w: "g" in w.o,
        lambda w: "g" in w.t,
        lambda w: "p" in w.m,
        lambda w: len(w.t) == 1,
    ),
    "allotment-crops-02": lambda: equals(
        {n for w in allotments() for n in "imot" if "s" in getattr(w, n)}, *map(set, ("o", "io", "im", "imo", "iot"))
    ),
    "audit-panel-01": lambda: must(
        panel(lambda w: not w.h),
        lambda w: w.a and w.g,
        lambda w: w.a and w.r,
        lambda w: w.d and w.e,
        lambda w: w.e and w.v,
        lambda w: w.g and w.r,
    ),
    "audit-panel-02": lambda: cannot(
        panel(),
        lambda w: w.a and w.d,
        lambda w: w.d and w.v,
        lambda w: w.g and w.v,
        lambda w: w.n and w.r,
        lambda w: w.e and w.n,
    ),
    "audit-panel-03": lambda: replaces(
        panel,
        3,
        lambda w: not w.n or w.r,
        lambda w: not w.n or not (w.d or w.e or w.g),
        lambda w: not (w.a and w.h) or w.n,
        lambda w: not w.n or w.a + w.d + w.e == 1,
        lambda w: not (w.n and w.e),
    ),
    "parish-committees-01": lambda: settles(
        committees(),
        lambda w: "p" in w.k,
        lambda w: "f" in w.y,
        lambda w: "p" in w.l,
        lambda w: "h" in w.l,
        lambda w: len(w.k) == 2,
    ),
    "parish-committees-02": lambda: cannot(
        committees(),
        lambda w: "h" in w.m,
        lambda w: "h" in w.n,
        lambda w: len(w.m) == 2,
        lambda w: "p" in w.k & w.y,
        lambda w: "f" not in w.l,
    ),
    "cabinet-portfolios-01": lambda: among(
        map("".join, portfolios()), "HPLEYT", "TLHEPY", "HLTEYP", "THPEYL", "HLYEPT"
    ),
    "cabinet-portfolios-02": lambda: equals(len({w.q for w in portfolios()}), 2, 3, 4, 5, 6),
    "closed-agenda-01": lambda: must(
        agenda(),
        lambda w: w.b == 1,
        lambda w: w.d < w.m,
        lambda w: not w[w.index(5) + 5],
        lambda w: w.t == 3,
        lambda w: w.M,
    ),
    "closed-agenda-02": lambda: could(
        agenda(lambda w: w.t < w.b),
        lambda w: w.l == 4,
        lambda w: w.d == w.b + 1,
        lambda w: w.T,
        lambda w: w.m == w.l + 1,
        lambda w: w.B,
    ),
}
