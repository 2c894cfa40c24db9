"""Answers to the ordering puzzles."""

from collections.abc import Callable

from tests.seed_oracles import puzzles1_worlds as worlds
from tests.seed_oracles.puzzles1_tools import (
    acceptable,
    cannot,
    could,
    determines,
    equals,
    must,
    need_not,
    spell,
    substitutes,
)

ORACLES: dict[str, Callable[[], str]] = {
    "organ-recital-01": lambda: acceptable(worlds.organ(), "fhmlgtp pfmhlgt pfmlght thmlfgp tfmlghp"),
    "organ-recital-02": lambda: must(
        worlds.organ(), lambda w: [w.t == 7, w.h == 3, w.l == 4, w.g == 6, w.m == w.f + 1], lambda w: w.p < w.f
    ),
    "organ-recital-03": lambda: substitutes(
        worlds.organ(fugue_rule=False),
        lambda w: w.f < min(w.g, w.m),
        lambda w: [
            w.f < w.g,
            w.f == 2,
            w.f + 1 == w.h,
            set(spell(w, "fghlmpt")[: w.f - 1]) <= set("hpt"),
            w.f < min(w.l, w.t),
        ],
    ),
    "job-interviews-01": lambda: cannot(
        worlds.interviews(), lambda w: [w.q == 3, w.r == 3, w.s == 3, w.v == 3, w.t == 3]
    ),
    "job-interviews-02": lambda: equals(max(w.u - w.q - 1 for w in worlds.interviews()), [4, 3, 2, 1, 0]),
    "job-interviews-03": lambda: substitutes(
        worlds.interviews(ueda_rule=False),
        lambda w: w.q < w.u < w.s,
        lambda w: [
            w.q < w.u and sum(x < w.s for x in (w.q, w.t, w.u)) >= 2,
            w.q < min(w.s, w.u),
            w.q < w.u < w.t,
            1 in (w.q, w.v),
            w.s == w.u + 1 and w.s > w.q,
        ],
    ),
    "jazz-festival-01": lambda: must(
        worlds.jazz(),
        lambda w: [w.j == 1, w.m not in w.acoustic, 2 in w.acoustic, w.n == 6, w.l in w.acoustic],
        lambda w: 4 in w.acoustic,
    ),
    "jazz-festival-02": lambda: equals(
        {spell(w, "ijklmn")[0] for w in worlds.jazz()}, map(set, ["jm", "ijm", "ijk", "ijmn", "ijkm"])
    ),
    "cycling-sprint-01": lambda: cannot(worlds.sprint(), lambda w: [w.d == 1, w.e == 2, w.f == 4, w.b == 6, w.a < w.c]),
    "cycling-sprint-02": lambda: determines(
        worlds.sprint(), lambda w: [w.e == 3, w.f == 6, 1 in (w.c, w.d), w.a < w.b, w.d - 1 in (w.a, w.b)]
    ),
    "tower-tenants-01": lambda: cannot(
        worlds.tower(), lambda w: [floor not in vars(w).values() for floor in (2, 3, 4, 5, 7)]
    ),
    "tower-tenants-02": lambda: need_not(
        worlds.tower(),
        lambda w: [3 not in vars(w).values(), w.d == 8, w.e == w.f + 1, w.b == 6, w.c == 2],
        lambda w: w.f < w.b,
    ),
    "tower-tenants-03": lambda: substitutes(
        worlds.tower(borealis_rule=False),
        lambda w: w.c < w.b < w.d,
        lambda w: [w.a == 1, w.d > max(w.b, w.c), w.b in (3, 4, 5), w.a < w.b < w.f, w.a < w.b < w.d],
    ),
    "tasting-menu-01": lambda: must(
        worlds.menus(), lambda m: [m[0] == "b", m[3] == "d", m[3] == "e", "a" in m, "g" not in m], lambda m: "e" in m
    ),
    "tasting-menu-02": lambda: equals(sum(all(dish in m for m in worlds.menus()) for dish in "abcdefg"), range(5)),
    "news-bulletin-01": lambda: equals(min(w.start["b"] for w in worlds.bulletin()), [5, 6, 7, 8, 10]),
    "news-bulletin-02": lambda: could(
        worlds.bulletin(), lambda w: [w.f == 2, w.t == 5, w.e == 3, w.b == 4, w.m > w.f], lambda w: w.s == 1
    ),
}
