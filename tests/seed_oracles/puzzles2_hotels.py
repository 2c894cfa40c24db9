"""Answers by brute force. Each letter is the initial of a name in the problem; a capital is its second attribute."""

from tests.seed_oracles.puzzles2_worlds import (
    among,
    cannot,
    could,
    each,
    equals,
    having,
    must,
    need_not,
    one_to_one,
    replaces,
)


@each("abdfklm", (1, 2, 3, 4))
def floors(w):
    yield all(1 <= w.count(k) <= 2 for k in (1, 2, 3, 4))
    yield w.count(w.k) == 1
    yield w.a > w.k > w.d
    yield abs(w.b - w.f) == 1
    yield w.l != 4 and w.l != w.d
    yield w.m != 1 or w.f == 4


@each("bcgmptv", (0, 1, 2))
def excursions(w):
    yield w.count(1) == 2 and w.count(2) == 2
    yield w.b != 2 and w.v != 1
    yield not w.c or (w.g and w.g != w.c)
    yield bool(w.m) != bool(w.p)
    yield not w.t or w.t == w.m
    yield w.v or w.b


@one_to_one("ehnrs", range(1, 7))
def cottages(w):
    (empty,) = set(range(1, 7)) - set(w)
    yield empty not in (1, 6)
    yield abs(w.h - empty) == 1
    yield abs(w.e - w.r) > 1
    yield w.n % 2 == 0
    yield w.s < w.n < w.r


@each("ekobcmfgp", (0, 1))
def buffet(w):
    hot, baked, fruit = sum(w[:3]), sum(w[3:6]), sum(w[6:])
    yield sum(w) == 6
    yield hot != 3 or fruit == 1
    yield baked >= 2
    yield not (w.k and w.g)
    yield not w.c or w.f
    yield not (w.o and w.m) or not w.e
    yield not w.p or w.o


ORACLES = {
    "guesthouse-floors-01": lambda: among(
        (" ".join(having(w, k) for k in (1, 2, 3, 4)) for w in floors()),
        "bd fm k al",
        "dm k fl ab",
        "bd k fl am",
        "fl bd k am",
        "bl af k dm",
    ),
    "guesthouse-floors-02": lambda: equals(
        sum(len(set(column)) == 1 for column in zip(*floors(lambda w: w.m != w.a), strict=True)), 7, 6, 5, 4, 3
    ),
    "resort-weekend-01": lambda: must(
        excursions(), lambda w: w.b, lambda w: w.c, lambda w: w.g, lambda w: w.m, lambda w: w.v
    ),
    "resort-weekend-02": lambda: could(
        excursions(lambda w: w.t),
        lambda w: w.p == 2,
        lambda w: w.c == 1,
        lambda w: w.b and w.v,
        lambda w: w.m == w.g != 0,
        lambda w: w.b == w.g != 0,
    ),
    "holiday-cottages-01": lambda: equals(
        {k for w in cottages() for k in range(1, 7) if k not in w}, {4, 5}, {3, 4}, {2, 4, 5}, {3, 4, 5}, {2, 3, 4, 5}
    ),
    "holiday-cottages-02": lambda: replaces(
        cottages,
        3,
        lambda w: w.s == 1,
        lambda w: abs(w.n - w.s) == 1,
        lambda w: w.n != 3,
        lambda w: w.n < min(w.e, w.h, w.r, 21 - sum(w)),
        lambda w: w.r in (3, 6),
    ),
    "breakfast-buffet-01": lambda: cannot(
        buffet(lambda w: w.e and w.k), lambda w: w.o, lambda w: w.m, lambda w: w.c, lambda w: w.f, lambda w: w.p
    ),
    "breakfast-buffet-02": lambda: need_not(
        buffet(lambda w: not w.b), lambda w: w.o, lambda w: w.f, lambda w: w.g, lambda w: w.m, lambda w: w.p
    ),
}
