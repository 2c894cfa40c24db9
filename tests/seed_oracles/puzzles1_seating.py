"""Answers to the seating puzzles."""

from collections.abc import Callable

from tests.seed_oracles import puzzles1_worlds as worlds
from tests.seed_oracles.puzzles1_tools import acceptable, beside, cannot, could, determines, equals, must

ORACLES: dict[str, Callable[[], str]] = {
    "retirement-dinner-01": lambda: must(
        worlds.dinner(),
        lambda w: [beside(w.h, w.g, 6), beside(w.j, w.g, 6), w.l == 3, beside(w.i, w.k, 6), w.j == 2],
        lambda w: abs(w.k - w.g) == 3,
    ),
    "retirement-dinner-02": lambda: cannot(
        worlds.dinner(),
        lambda w: [beside(a, b, 6) for a, b in [(w.h, w.l), (w.i, w.j), (w.k, w.l), (w.g, w.h), (w.g, w.l)]],
    ),
    "swim-final-01": lambda: equals(
        {w.e for w in worlds.swim()}, [{3, 5}, {4, 5, 6}, {2, 3, 4, 5}, {3, 4, 5, 6}, {2, 3, 4, 5, 6}]
    ),
    "swim-final-02": lambda: could(
        worlds.swim(),
        lambda w: [w.p == 5, w.n == 6, w.m == 3, w.r == 6, beside(w.o, w.e) and beside(w.o, w.n)],
        lambda w: w.s == 1,
    ),
    "mask-gallery-01": lambda: acceptable(worlds.masks(), "gfxhypq gpfqyxh fygxhpq gpqfxhy gyfxhpq"),
    "mask-gallery-02": lambda: must(
        worlds.masks(), lambda w: [w.p == 2, beside(w.q, w.g), w.y == 5, w.h == 6, 1 in (w.p, w.q)], lambda w: w.f < w.g
    ),
    "mask-gallery-03": lambda: equals(max(abs(w.x - w.y) - 1 for w in worlds.masks()), range(5)),
    "market-stalls-01": lambda: must(
        worlds.market(),
        lambda w: [w.b == 1, w.h == 5, w.f == 6, abs(w.e - w.h) == 3, beside(w.o, w.b)],
        lambda w: w.o < 4,
    ),
    "market-stalls-02": lambda: determines(
        worlds.market(), lambda w: [w.c == 1, w.f == 1, w.o == 2, w.e == 4, w.c == 6]
    ),
    "seminar-circle-01": lambda: must(
        worlds.seminar(), lambda w: [beside(seat, w.b, 7) for seat in (w.a, w.e, w.f, w.d, w.g)]
    ),
    "seminar-circle-02": lambda: cannot(
        worlds.seminar(),
        lambda w: [w.f == 1, beside(w.d, w.e, 7), w.e == w.a + 1, abs(w.b - w.g) in (2, 5), w.c == 3],
        lambda w: beside(w.g, w.c, 7),
    ),
    "choir-row-01": lambda: cannot(
        worlds.choir(), lambda w: [w.m == 3, w.k == 4, beside(w.h, w.m), beside(w.l, w.j), beside(w.h, w.i)]
    ),
    "choir-row-02": lambda: equals(
        sum(len({getattr(w, singer) for w in worlds.choir()}) == 1 for singer in "hijklm"), [1, 2, 3, 4, 6]
    ),
    "prize-giving-01": lambda: must(
        worlds.prizes(), lambda w: [w.p == w.m, w.s == 2, w.r == w.g, w.t == w.d, w.e == 5]
    ),
    "prize-giving-02": lambda: could(
        worlds.prizes(), lambda w: [w.p == w.e, w.t == w.e, w.q == w.g, w.s == 4, w.p == 2], lambda w: w.q == 5
    ),
}
