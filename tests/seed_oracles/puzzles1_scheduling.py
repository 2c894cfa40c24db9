"""Answers to the scheduling puzzles."""

from collections.abc import Callable

from tests.seed_oracles import puzzles1_worlds as worlds
from tests.seed_oracles.puzzles1_tools import acceptable, cannot, could, determines, equals, must

ORACLES: dict[str, Callable[[], str]] = {
    "evening-radio-01": lambda: acceptable(worlds.radio(), "cafdeb abcfde cafedb afcbed deacbf"),
    "evening-radio-02": lambda: equals(
        {w.b for w in worlds.radio()}, [{10}, {9, 10}, {7, 8, 10}, {8, 9, 10}, {7, 8, 9, 10}]
    ),
    "evening-radio-03": lambda: cannot(
        worlds.radio(), lambda w: [w.b == 8, w.d == 8, w.d == 10, w.f + 1 == w.b, w.f == 8], lambda w: w.a == 6
    ),
    "soup-week-01": lambda: must(
        worlds.soup(), lambda w: [5 in w.rye, 1 not in w.rye, w.b not in w.rye, w.c < w.l, w.m <= 3]
    ),
    "soup-week-02": lambda: could(
        worlds.soup(), lambda w: [w.c == 2, w.p == 4, w.b == 3, w.m == 3, len(w.rye) == 2], lambda w: 5 not in w.rye
    ),
    "soup-week-03": lambda: equals(min(5 - len(w.rye) for w in worlds.soup()), range(1, 6)),
    "exam-timetable-01": lambda: cannot(worlds.exams(), lambda w: [slot < 20 for slot in (w.b, w.c, w.f, w.g, w.h)]),
    "exam-timetable-02": lambda: must(
        worlds.exams(),
        lambda w: [w.h == 30, w.f == 10, w.a // 10 == 2, w.g // 10 != w.b // 10, w.c < 20],
        lambda w: w.c % 10 == 1,
    ),
    "piano-lessons-01": lambda: could(
        worlds.piano(),
        lambda w: [
            w.days == days
            for days in [
                (2, 1, 4, 4, 3, 2),
                (1, 3, 2, 4, 4, 1),
                (3, 1, 2, 1, 4, 3),
                (4, 1, 3, 2, 2, 4),
                (1, 2, 3, 4, 4, 2),
            ]
        ],
    ),
    "piano-lessons-02": lambda: determines(
        worlds.piano(), lambda w: [w.z == 2, w.z == 4, w.u == 3, w.y == 1, w.v == 2]
    ),
    "piano-lessons-03": lambda: cannot(
        worlds.piano(),
        lambda w: [w.u == 1 and w.v == 3, w.w == w.v, w.t == 3, w.w < w.v, w.u == w.y + 1],
        lambda w: w.days.count(w.y) == 1,
    ),
    "museum-tours-01": lambda: must(
        worlds.tours(),
        lambda w: [w.g == 11, w.guide[w.a] == "O", w.guide[w.c] == "M", w.guide[13] == "O", w.f == 13],
        lambda w: list(w.guide.values()).count("O") == 1,
    ),
    "museum-tours-02": lambda: equals(len({w.t for w in worlds.tours()}), [5, 1, 2, 3, 4]),
    "fitness-week-01": lambda: cannot(
        worlds.training(), lambda p: [p[1] == "i", p[4] == "w", p.count("y") == 3, p[3] == "c", p.count("w") == 2]
    ),
    "fitness-week-02": lambda: equals(sum(p[0] == "c" for p in worlds.training()), range(1, 6)),
    "bakery-ovens-01": lambda: must(
        worlds.ovens(), lambda w: [w.f < 50, w.b == 40, w.s == 51, w.p >= 60, w.c % 10 == w.b % 10]
    ),
    "bakery-ovens-02": lambda: determines(
        worlds.ovens(), lambda w: [w.s >= 60, w.p // 10 == 5, w.f // 10 == 5, w.m % 10 == 0, w.c % 10 == 0]
    ),
}
