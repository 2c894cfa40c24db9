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


@each("bjmptuv", (1, 2, 3))
def kiln(w):
    yield all(1 <= w.count(k) <= 3 for k in (1, 2, 3))
    yield w.j < w.t
    yield w.count(w.u) == 2
    yield w.b == w.m != w.v
    yield w.p == w.v + 1
    yield w.t != 3 or w.b == 1


@puzzle("ghinGHIN", lambda: (p + f for p in permutations(range(1, 5)) for f in product("LSW", repeat=4)))
def looms(w):
    on = {w[i]: w[i + 4] for i in range(4)}
    yield len(set(on.values())) == 3
    yield all(on[k] != on[k + 1] for k in (1, 2, 3))
    yield on[4] != "S" and on[1] != "S"
    yield w.H == "W" and w.h < w.n
    yield w.G == w.I
    yield w.i != 1


@each("bcejlpw", (0, 1))
def fair(w):
    yield not w.b or (w.w and not w.l)
    yield w.c or w.j
    yield not w.e or w.j
    yield not (w.j and w.w)
    yield not w.p or w.b or w.e
    yield w.l or w.p


@each("dfs", subsets("abgrv", 2, 3, 4))
def glass(w):
    yield len(w.d | w.f | w.s) == 5
    yield len(w.d & w.f) == 1
    yield all("a" in x for x in w if "r" in x)
    yield not any({"g", "v"} <= x for x in w)
    yield holders(w, "b") == 2 and "r" in w.s
    yield len(w.s) < len(w.d)


@each("acdemost", (0, 1))
def release(w):
    yield sum(w) >= 4
    yield not w.o or w.c
    yield not (w.s and w.t) or not w.c
    yield w.d != w.e
    yield w.a or not w.m
    yield not w.a or (w.s and not w.d)


@each("abcgms", "XYZ")
def hosts(w):
    need = (2, 6, 4, 2, 4, 8)
    yield all(
        sum(n for n, h in zip(need, w, strict=True) if h == k) <= cap for k, cap in zip("XYZ", (8, 10, 12), strict=True)
    )
    yield w.a != w.g
    yield w.b != "X" or w.m == "Z"
    yield w.c != w.s
    yield w.g != "Z"


@one_to_one("ajprw", "ajprw")
def reviews(w):
    of = w._asdict()
    yield all(of[x] != x for x in of)
    yield all(of[of[x]] != x for x in of)
    yield w.a not in "pw"
    yield w.j != "r" or w.w == "a"
    yield w.r != "j"


@each("fghjkl", (1, 2, 3))
def assays(w):
    yield all(w.count(k) == 2 for k in (1, 2, 3))
    yield w.f != w.g
    yield w.h <= w.k
    yield w.j != 2 or w.f == 3
    yield w.l != 1 and w.l != w.k


ORACLES = {
    "kiln-firings-01": lambda: must(
        kiln(), lambda w: w.b == 1, lambda w: w.t == 2, lambda w: w.p == 3, lambda w: w.j == w.m, lambda w: w.u > w.j
    ),
    "kiln-firings-02": lambda: equals(
        {n for w in kiln() for n in having(w, 2)}, *map(set, ("tv", "uv", "jtv", "tuv", "ptuv"))
    ),
    "weaving-shed-01": lambda: could(
        looms(),
        lambda w: w.i == 2,
        lambda w: w.g == 3,
        lambda w: w.N == "L",
        lambda w: w[w.index(4) + 4] == "W",
        lambda w: w.I == "S",
    ),
    "weaving-shed-02": lambda: replaces(
        looms, 5, lambda w: w.i == 4, lambda w: w.g < w.i, lambda w: w.h == 1, lambda w: w.n == 3, lambda w: w.h < w.i
    ),
    "craft-stalls-01": lambda: equals(max(map(sum, fair())), 3, 4, 5, 6, 7),
    "craft-stalls-02": lambda: must(
        fair(lambda w: w.w), lambda w: w.b, lambda w: w.c, lambda w: not w.p, lambda w: not w.l, lambda w: sum(w) == 4
    ),
    "craft-stalls-03": lambda: among((having(w, 0) for w in fair()), "bclw", "bejl", "cejl", "bep", "ejp"),
    "stained-glass-01": lambda: must(
        glass(),
        lambda w: "r" in w.d,
        lambda w: "b" in w.f,
        lambda w: len(w.s) == 2,
        lambda w: len(w.f) == 2,
        lambda w: holders(w, "a") == 2,
    ),
    "stained-glass-02": lambda: need_not(
        glass(lambda w: "b" in w.s),
        lambda w: "r" in w.d,
        lambda w: "a" in w.f,
        lambda w: len(w.d) == 4,
        lambda w: len(w.s) == 3,
        lambda w: "g" in w.d,
    ),
    "release-scope-01": lambda: must(
        release(lambda w: w.d), lambda w: w.o, lambda w: w.s, lambda w: w.t, lambda w: w.m, lambda w: w.a
    ),
    "release-scope-02": lambda: must(
        release(),
        lambda w: w.m or w.o,
        lambda w: w.d or w.s,
        lambda w: w.a or w.t,
        lambda w: w.a or w.c,
        lambda w: w.e or w.m,
    ),
    "release-scope-03": lambda: equals(min(w.count(0) for w in release()), 1, 2, 3, 4, 5),
    "service-hosts-01": lambda: must(
        hosts(lambda w: w.s == "X"),
        lambda w: w.b == "Z",
        lambda w: w.c == "Y",
        lambda w: w.a == "Z",
        lambda w: w.m == "Y",
        lambda w: w.c != w.m,
    ),
    "service-hosts-02": lambda: cannot(
        hosts(),
        lambda w: w.a == w.b == "Y",
        lambda w: w.a == w.s == "Y",
        lambda w: w.b == w.c == "Y",
        lambda w: w.c == w.m == "Y",
        lambda w: w.a == w.m == "Y",
    ),
    "patch-reviews-01": lambda: could(
        reviews(lambda w: w.w == "p"),
        lambda w: w.p == "a",
        lambda w: w.j == "a",
        lambda w: w.j == "r",
        lambda w: w.p == "w",
        lambda w: w.r == "j",
    ),
    "patch-reviews-02": lambda: settles(
        reviews(),
        lambda w: w.a == "r",
        lambda w: w.p == "j",
        lambda w: w.w == "j",
        lambda w: w.j == "r",
        lambda w: w.r == "a",
    ),
    "water-samples-01": lambda: must(
        assays(lambda w: w.j == 2),
        lambda w: w.h == 1,
        lambda w: w.g == 1,
        lambda w: w.l == 3,
        lambda w: w.k > w.h,
        lambda w: w.g < w.j,
    ),
    "water-samples-02": lambda: equals(len(assays(lambda w: w.k == 1)), 1, 2, 3, 4, 5),
}
