"""Every arrangement that each ordering, scheduling or seating scenario allows, read from its English."""

from functools import cache
from itertools import combinations, pairwise, permutations, product
from types import SimpleNamespace

from tests.seed_oracles.puzzles1_tools import beside, placements


@cache
def organ(fugue_rule=True):
    return [
        w
        for w in placements("fghlmpt")
        if w.t in (1, 7)
        and (w.f < min(w.g, w.m) or not fugue_rule)
        and abs(w.h - w.l) == 2
        and w.p in (1, w.g + 1)
        and w.m < w.l < w.g
    ]


@cache
def radio():
    return [
        w
        for w in placements("abcdef", range(5, 11))
        if w.b - w.a >= 2 and 10 not in (w.c, w.f) and beside(w.d, w.e) and (w.c > w.a or w.e == 9) and w.f >= 7
    ]


@cache
def dinner():
    return [
        w
        for w in placements("ghijkl")
        if w.g == 1
        and abs(w.h - w.i) == 3
        and not beside(w.j, w.k, 6)
        and (beside(w.k, w.g, 6) or not beside(w.l, w.h, 6))
    ]


@cache
def swim():
    """The empty lane is e."""
    return [
        w
        for w in placements("mnoprse")
        if 1 < w.e < 7 and beside(w.m, w.e) and w.n == 2 * w.o and w.p < w.r and w.s % 2 and not beside(w.s, w.n)
    ]


@cache
def soup():
    rye_days = [
        days for n in range(4) for days in combinations(range(1, 6), n) if all(b - a > 1 for a, b in pairwise(days))
    ]
    return [
        SimpleNamespace(**vars(w), rye=rye)
        for w in placements("bclmp")
        for rye in rye_days
        if w.c not in rye
        and w.l in rye
        and w.b < w.l
        and w.p == w.c + 1
        and (1 in rye) == (4 in rye)
        and (w.m != 5 or 5 in rye)
    ]


@cache
def masks():
    return [
        w
        for w in placements("fghpqxy")
        if not any(beside(a, b) for a, b in combinations((w.f, w.g, w.h), 2))
        and beside(w.p, w.q)
        and w.g < min(w.x, w.y)
        and 7 not in (w.x, w.y)
        and beside(w.x, w.h)
    ]


@cache
def exams():
    """The tens digit is the day; the units digit is 0 for morning and 1 for afternoon."""
    return [
        w
        for w in placements("abcfgh", (10, 11, 20, 21, 30, 31))
        if w.b // 10 != w.c // 10
        and w.a % 10
        and w.f // 10 < w.h // 10
        and w.g % 10 == w.c % 10
        and w.b // 10 + 1 == w.a // 10
    ]


@cache
def interviews(ueda_rule=True):
    return [
        w
        for w in placements("qrstuvw")
        if max(w.r, w.s) < w.t
        and (w.q < w.u < w.s or not ueda_rule)
        and (w.v < w.u or w.v > w.t)
        and 1 < w.w < 7
        and w.r > w.w
    ]


@cache
def market():
    def touching(a, b):
        return {a, b} in ({1, 2}, {2, 3}, {4, 5}, {5, 6}, {1, 4}, {2, 5}, {3, 6})

    return [
        w
        for w in placements("bcefho")
        if not touching(w.f, w.c)
        and w.b < 4
        and (w.h < 4) != (w.e < 4)
        and (w.o - 1) % 3 > (w.b - 1) % 3
        and (w.e < 4 or w.c in (2, 5))
    ]


@cache
def jazz():
    return [
        SimpleNamespace(**vars(w), acoustic=(a, b))
        for w in placements("ijklmn")
        for a, b in combinations(range(1, 6), 2)
        if b - a > 1 and w.k in (a, b) and w.m < w.k and w.i + 1 == w.n and a >= w.j and w.l in (3, 6)
    ]


@cache
def sprint():
    return [
        w
        for w in placements("abcdef")
        if not (beside(w.a, w.b) or beside(w.c, w.d) or beside(w.e, w.f))
        and max(w.c, w.d) < w.f
        and 1 not in (w.e, w.f)
        and w.b == w.c + 3
        and w.a != 6
    ]


@cache
def piano():
    weeks = (
        SimpleNamespace(**dict(zip("tuvwyz", days, strict=True)), days=days)
        for days in product(range(1, 5), repeat=6)
        if all(days.count(d) in (1, 2) for d in range(1, 5))
    )
    return [
        w
        for w in weeks
        if w.t == w.z and w.u < w.v and w.w in (2, 4) and not beside(w.y, w.w) and (w.v != 4 or w.t == 1)
    ]


@cache
def tower(borealis_rule=True):
    return [
        w
        for w in placements("abcdef", range(1, 9))
        if w.c == w.a + 1
        and abs(w.d - w.e) == 3
        and (w.c < w.b < w.d or not borealis_rule)
        and {1, 8} <= set(vars(w).values())
        and w.f > 1
        and w.f - 1 not in vars(w).values()
    ]


@cache
def bulletin():
    length = {"b": 4, "e": 5, "f": 3, "m": 2, "s": 3, "t": 1}
    timed = (
        SimpleNamespace(
            **vars(w), start={r: sum(length[q] for q, at in vars(w).items() if at < getattr(w, r)) for r in length}
        )
        for w in placements("befmst")
    )
    return [
        w
        for w in timed
        if w.start["f"] + 3 <= 8 and w.start["t"] >= 10 and w.e < w.b and not beside(w.f, w.s) and w.m != 6
    ]


@cache
def seminar():
    return [
        w
        for w in placements("abcdefg", range(7))
        if w.a == 0
        and w.b == (w.c + 1) % 7
        and beside(w.d, w.a, 7) != beside(w.d, w.b, 7)
        and abs(w.e - w.f) in (2, 5)
        and not beside(w.g, w.a, 7)
        and not beside(w.g, w.e, 7)
    ]


@cache
def tours():
    rotas = [
        dict(enumerate(r, 10))
        for r in product("MNO", repeat=5)
        if len(set(r)) == 3 and all(a != b for a, b in pairwise(r)) and r.count("N") == 1 and r[0] != "O"
    ]
    return [
        SimpleNamespace(**vars(w), guide=guide)
        for w in placements("acfgt", range(10, 15))
        for guide in rotas
        if guide[w.f] == "N" and w.c > w.g and guide[w.c] == guide[w.g] and w.a == w.f + 1
    ]


@cache
def menus():
    """A menu is a word of initials."""
    words = ("".join(dishes) for dishes in permutations("abcdefg", 5))
    return [
        m
        for m in words
        if "d" in m[3:]
        and not ("c" in m and "e" in m)
        and ("b" not in m or "bf" in m)
        and m.find("g") in (-1, 2)
        and ("a" not in m or "c" in m[: m.index("a")])
    ]


@cache
def choir():
    return [
        w
        for w in placements("hijklm")
        if all(any(beside(a, t) for t in (w.k, w.l, w.m)) for a in (w.h, w.i, w.j))
        and (1 in (w.h, w.i, w.j)) == (6 in (w.h, w.i, w.j))
        and min(w.k, w.l) < w.h < max(w.k, w.l)
        and w.j < w.m
        and not beside(w.i, w.k)
        and w.l in (2, 5)
    ]


@cache
def training():
    """A plan is a word of initials."""
    words = ("".join(days) for days in product("ciwy", repeat=6))
    return [
        p
        for p in words
        if len(set(p)) == 4
        and all(a != b for a, b in pairwise(p))
        and p.count("i") == p.count("iy")
        and p[0] == p[5]
        and p.index("c") < p.index("w")
        and p[2] != "y"
    ]


@cache
def prizes():
    return [
        SimpleNamespace(**vars(c), **vars(z))
        for z in placements("defgm")
        if z.m == 3
        for c in placements("pqrst")
        if c.p + 1 == z.d
        and c.r not in (z.m, z.e)
        and c.r in (1, 5)
        and c.s == z.f
        and c.t > z.g
        and not beside(c.q, c.s)
    ]


@cache
def ovens():
    """The tens digit is the hour; the units digit is 0 for gas and 1 for wood."""
    return [
        w
        for w in placements("bcfmps", (40, 41, 50, 51, 60, 61))
        if w.f % 10
        and w.b % 10 == w.p % 10
        and w.b < w.p
        and w.c // 10 == w.m // 10
        and (w.s >= 50 or w.c % 10 == 0)
        and w.m // 10 > w.f // 10
    ]


@cache
def cheeses():
    """1 is the cheapest."""
    return [w for w in placements("bcfgs") if w.g > w.b > w.s and w.f == 2 and w.c < w.f]


@cache
def instruments():
    """1 is the oldest."""
    return [w for w in placements("bcdfhlo") if w.h == 3 and w.o > w.c and w.l < w.d < w.h and w.f == 6 and w.b > w.f]


@cache
def netball():
    """1 is the shortest."""
    return [w for w in placements("abcdef") if w.b < w.e < w.c < w.a and w.f == 5 and w.d == 1]


@cache
def binders():
    return [w for w in placements("agnpt") if w.n < w.a and w.t == 5 and w.p == w.g + 1 and w.a == 2]


@cache
def spelling():
    return [w for w in placements("ijklmno") if w.l == 3 and w.n > w.k and w.j == 6 and w.m < w.o < w.l and w.i > w.j]


@cache
def ratings():
    """1 has the most listeners."""
    return [w for w in placements("bdgpq") if w.b < w.d < w.q and w.p == 3 and w.g == 5]
