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
    puzzle,
    settles,
    subsets,
)


@each("abcmnrt", "FHK")
def imprints(w):
    yield w.count("H") == w.count("F") + 1 and len(set(w)) == 3
    yield w.a != w.b
    yield w.m == w.t
    yield w.c != "K" and w.n != "H"
    yield w.r != "F" or w.a == "F"
    yield w.b == w.n


@puzzle(
    "defhlst", lambda: (tuple(p.index(x) + 1 if x in p else 0 for x in range(7)) for p in permutations(range(7), 5))
)
def anthology(w):
    yield w.e in (1, 5)
    yield not w.d or w.l == w.d + 1
    yield not (w.f and w.s)
    yield 3 in (w.h, w.t)
    yield not w.h or 0 < w.s < w.h
    yield not (w.t and w.l) or w.t < w.l


@each("cmtw", subsets("dkp", 1, 2, 3))
def rights(w):
    yield sum(map(len, w)) == 7
    yield holders(w, "k") > holders(w, "p") >= 1
    yield not w.c & w.w
    yield "p" in w.m
    yield "d" not in w.t or "d" in w.c


@each("abcdgh", "NOS")
def proofs(w):
    yield len(set(w)) == 3
    yield w.count("O") > w.count("S")
    yield w.a == w.g
    yield w.b != w.c and w.b != w.h
    yield w.d != "O"
    yield w.h == "N" or w.c == "S"


@each("adkmprtz", "FR")
def crews(w):
    yield w.count("F") == 4
    yield len({w.a, w.d, w.k}) == 2
    yield w.m != w.p
    yield w.t != "R" or w.a == "R"
    yield w.z != w.d or w.r == "F"
    yield w.k == w.r


@puzzle("bgjstBGJST", lambda: (p + c for p in permutations(range(1, 6)) for c in product("MT", repeat=5)))
def lifts(w):
    by = {w[i]: w[i + 5] for i in range(5)}
    yield not any(by[k] == by[k + 1] == "M" for k in range(1, 5))
    yield w.count("M") == 2
    yield w.g < w.j < w.t
    yield w.B == "M" and w.G == "T"
    yield w.S != w.J
    yield abs(w.s - w.b) == 1


@puzzle("abcdABCD", lambda: (r + d for r in product("ST", repeat=4) for d in product("bgr", repeat=4)))
def terrace(w):
    roofs, doors = w[:4], w[4:]
    yield all(doors[k] != doors[k + 1] for k in range(3))
    yield all(r == "S" for r, d in zip(roofs, doors, strict=True) if d == "r")
    yield w.a != w.d
    yield doors.count("g") == 1
    yield w.b == "T" and w.D != "b"
    yield roofs.count("T") >= 2


@each("ensw", subsets("fio", 1, 2))
def scaffolds(w):
    yield holders(w, "f") == 2 and holders(w, "o") == 2 and holders(w, "i") == 2
    yield not w.n & w.s
    yield all(x != {"o"} for x in w)
    yield "i" not in w.e or "f" in w.w
    yield "f" not in w.n


ORACLES = {
    "spring-imprints-01": lambda: among(
        map("".join, imprints()), "FKKHKKH", "HFHKFHK", "HKFHKFH", "FHFKHHK", "FKHFKHH"
    ),
    "spring-imprints-02": lambda: must(
        imprints(lambda w: w.count("K") > w.count("H")),
        lambda w: w.a == "F",
        lambda w: w.c == "H",
        lambda w: w.m == "H",
        lambda w: w.r == "H",
        lambda w: w.count("F") == 2,
    ),
    "poetry-pamphlet-01": lambda: among(
        ("".join(having(w, k) for k in range(1, 6)) for w in anthology()), "sthle", "eftld", "dltfe", "ehtsl", "eshft"
    ),
    "poetry-pamphlet-02": lambda: must(
        anthology(lambda w: w.e == 5),
        lambda w: w.s == 1,
        lambda w: w.h == 3,
        lambda w: not (w.d or w.f),
        lambda w: 0 < w.t < w.h,
        lambda w: 0 < w.s < w.t,
    ),
    "poetry-pamphlet-03": lambda: equals(
        {w.t for w in anthology()} - {0}, {2, 3}, {1, 2, 3}, {2, 3, 4}, {1, 3, 4, 5}, {1, 2, 3, 4}
    ),
    "translation-rights-01": lambda: must(
        rights(),
        lambda w: "d" in w.c,
        lambda w: "k" in w.m,
        lambda w: "d" in w.m,
        lambda w: "p" in w.t,
        lambda w: "k" in w.w,
    ),
    "translation-rights-02": lambda: cannot(
        rights(lambda w: len(w.c) == 2),
        lambda w: "p" in w.t,
        lambda w: "d" in w.w,
        lambda w: "d" in w.t,
        lambda w: "p" in w.c,
        lambda w: len(w.m) == 3,
    ),
    "proof-desk-01": lambda: equals(max(w.count("N") for w in proofs()), 1, 2, 3, 4, 5),
    "proof-desk-02": lambda: cannot(
        proofs(lambda w: w.b == "S"),
        lambda w: w.c == "N",
        lambda w: w.c == "O",
        lambda w: w.d == "S",
        lambda w: w.count("O") == 2,
        lambda w: w.g == "N",
    ),
    "site-crews-01": lambda: must(
        crews(),
        lambda w: w.a != w.d,
        lambda w: w.d != w.z,
        lambda w: w.m != w.t,
        lambda w: w.a != w.r,
        lambda w: w.k != w.z,
    ),
    "site-crews-02": lambda: among(
        (having(w, "F") for w in crews(lambda w: w.t == "R")), "admz", "kprz", "kmpr", "dkmz", "dkrz"
    ),
    "crane-lifts-01": lambda: must(
        lifts(lambda w: w.t != 5),
        lambda w: w[w.index(2) + 5] == "M",
        lambda w: w.b == 4,
        lambda w: w.s == 4,
        lambda w: w[w.index(5) + 5] == "T",
        lambda w: w.t + 1 == w.b,
    ),
    "crane-lifts-02": lambda: cannot(
        lifts(), lambda w: w.b == 1, lambda w: w.b == 2, lambda w: w.b == 3, lambda w: w.b == 4, lambda w: w.b == 5
    ),
    "terrace-finishes-01": lambda: cannot(
        terrace(),
        lambda w: w.A == "r",
        lambda w: w.B == "b",
        lambda w: w.c == "T",
        lambda w: w.C == "g",
        lambda w: w.d == "T",
    ),
    "terrace-finishes-02": lambda: settles(
        terrace(),
        lambda w: w.a == "T",
        lambda w: w.B == "g",
        lambda w: w.c == "S",
        lambda w: w.count("S") == 2,
        lambda w: w.a == w.c == "T",
    ),
    "scaffold-checks-01": lambda: must(
        scaffolds(),
        lambda w: "f" in w.e,
        lambda w: "i" in w.n,
        lambda w: "o" in w.w,
        lambda w: len(w.s) == 1,
        lambda w: {"i", "o"} in w,
    ),
    "scaffold-checks-02": lambda: could(
        scaffolds(lambda w: "o" not in w.n | w.s),
        lambda w: "i" in w.e,
        lambda w: "i" in w.s,
        lambda w: len(w.w) == 1,
        lambda w: len(w.n) == 2,
        lambda w: "f" in w.e & w.w,
    ),
}
