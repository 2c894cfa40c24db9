"""Answers to the puzzles that rank things on one scale."""

from collections.abc import Callable

from tests.seed_oracles import puzzles1_worlds as worlds
from tests.seed_oracles.puzzles1_tools import acceptable, cannot, must

ORACLES: dict[str, Callable[[], str]] = {
    "cheese-prices-01": lambda: must(worlds.cheeses(), lambda w: [rank == 4 for rank in (w.b, w.c, w.f, w.g, w.s)]),
    "cheese-prices-02": lambda: must(worlds.cheeses(), lambda w: [rank == 3 for rank in (w.b, w.c, w.f, w.g, w.s)]),
    "old-instruments-01": lambda: must(
        worlds.instruments(), lambda w: [rank == 4 for rank in (w.b, w.c, w.d, w.f, w.h, w.l, w.o)]
    ),
    "old-instruments-02": lambda: must(
        worlds.instruments(), lambda w: [rank == 1 for rank in (w.b, w.c, w.d, w.f, w.h, w.l, w.o)]
    ),
    "netball-heights-01": lambda: must(worlds.netball(), lambda w: [rank == 4 for rank in (w.a, w.b, w.c, w.e, w.f)]),
    "netball-heights-02": lambda: cannot(
        worlds.netball(), lambda w: [w.a == 6, w.f > w.c, w.b == 2, w.e > w.f, w.e == 3]
    ),
    "desk-binders-01": lambda: must(worlds.binders(), lambda w: [place == 4 for place in (w.a, w.g, w.n, w.p, w.t)]),
    "desk-binders-02": lambda: must(worlds.binders(), lambda w: [place == 3 for place in (w.a, w.g, w.n, w.p, w.t)]),
    "spelling-bee-01": lambda: must(
        worlds.spelling(), lambda w: [place == 1 for place in (w.i, w.j, w.k, w.l, w.m, w.n, w.o)]
    ),
    "spelling-bee-02": lambda: must(worlds.spelling(), lambda w: [place == 5 for place in (w.n, w.k, w.o, w.i, w.m)]),
    "radio-ratings-01": lambda: must(worlds.ratings(), lambda w: [rank == 4 for rank in (w.b, w.d, w.g, w.p, w.q)]),
    "radio-ratings-02": lambda: acceptable(worlds.ratings(), "bdqpg dbpqg bdpqg gqpdb bqpdg"),
}
