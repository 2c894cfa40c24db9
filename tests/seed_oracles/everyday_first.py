"""Answers to everyday seeds, worked out from the English without Z3."""

from collections.abc import Callable
from itertools import combinations_with_replacement, count, pairwise, permutations, product

from tests.seed_oracles.everyday_tools import cheapest, clock, flags, lines, only, placings


def bakery_rota():
    total = sum(
        all(r.count(b) in (1, 2) for b in "MDT")
        and all(a != b for a, b in pairwise(r))
        and "D" not in r[1:3]
        and r[4] != "T"
        and not r[0] == r[4] == "M"
        for r in product("MDT", repeat=5)
    )
    return f"{total} possible rotas\n"


def call_centre():
    runs = ["1111100", "0111110", "0011111", "1001111", "1100111", "1111001"]
    for size in range(1, 20):
        for team in combinations_with_replacement(runs, size):
            cover = [day.count("1") for day in zip(*team, strict=True)]
            if cover[6] <= 3 and all(c >= n for c, n in zip(cover, [6, 5, 5, 6, 7, 4, 2], strict=True)):
                return f"Agents: {size}\n"
    return "none"


def print_shop():
    jobs = {"m": (480, 20, 30), "t": (510, 50, 40), "c": (480, 40, 10)}
    ends = []
    for printing, binding in product(permutations(jobs), repeat=2):
        now, ready = 0, {}
        for job in printing:
            now = ready[job] = max(now, jobs[job][0]) + jobs[job][1]
        now = 0
        for job in binding:
            now = ready[job] = max(now, ready[job]) + jobs[job][2]
        if ready["c"] <= 570:
            ends.append(now)
    return f"All done at {clock(min(ends))}\n"


def remote_call():
    def free(zone, busy):
        return {t - 60 * zone for t in range(540, 1080, 30) if t not in busy}

    shared = free(0, [750, 780]) & free(2, [990]) & free(-3, [])
    return lines(f"{clock(t)} UTC" for t in sorted(shared) if t + 30 in shared)


def wiki_permissions():
    broken = set()
    for role, (suspended, private, locked, author) in product(["guest", "member", "mod", "admin"], flags(4)):
        if role == "guest" and author:
            continue
        read = not suspended and (not private or author or role in ("mod", "admin"))
        edit = read and role != "guest" and (not locked or role == "admin")
        failures = {
            "a": role == "guest" and private and read,
            "b": author and not suspended and not edit,
            "c": role == "member" and private and edit and not author,
        }
        broken |= {claim for claim, failed in failures.items() if failed}
    return lines(f"{c}: {'can fail' if c in broken else 'always holds'}" for c in "abc")


def bursary():
    # Lowest income that the new rule refuses, for each kind of student whom the old rule could accept there.
    losses = []
    for age, children, carer in product(range(16, 71), range(7), [False, True]):
        income = 24000 + 2500 * children + 1
        if not (carer and age >= 18) and (carer or (age < 25 and income < 28000)):
            losses.append(income)
    return f"The promise is false.\nLowest income that loses out: {min(losses):,}\n"


def bike_builder():
    total = sum(
        not (frame == "carbon" and (rim or rack))
        and not (rim and tyre == 45)
        and (frame == "steel" or gears == "derailleur" or (gears == "single" and tyre == 28))
        for frame, gears, tyre, (rim, rack) in product(
            ["steel", "alloy", "carbon"], ["single", "hub", "derailleur"], [28, 35, 45], flags(2)
        )
    )
    return f"combinations: {total}\nflyer is honest: {total > 50}\n"


def gaming_pc():
    cpus = [("Finch", 140, 65, 30), ("Heron", 230, 105, 44), ("Osprey", 360, 170, 57)]
    gpus = [("G40", 280, 130, 50), ("G60", 450, 220, 76), ("G80", 620, 320, 98)]
    (score, price), name = cheapest(
        ((-c[3] - g[3], c[1] + g[1] + cost), f"{c[0]} + {g[0]} + {watts} W")
        for c, g, (watts, cost) in product(cpus, gpus, [(450, 50), (550, 75), (750, 120)])
        if c[1] + g[1] + cost <= 900 and watts >= c[2] + g[2] + 150 and (c[0], g[0]) != ("Finch", "G80")
    )
    return f"{name}\nscore {-score}, ${price}\n"


def hen_feed():
    # In thirds of a kilo: every corner of the feasible region lies on that grid.
    cost, w, p, s = cheapest(
        (30 * w + 42 * p + 90 * s, w, p, s)
        for w, p in product(range(150, 301), range(76))
        if (s := 300 - w - p) >= 0 and 10 * w + 22 * p + 46 * s >= 19 * 300
    )
    return f"wheat: {w / 3:.1f} kg\npeas: {p / 3:.1f} kg\nsoya: {s / 3:.1f} kg\ncost: {cost / 300:.2f} pounds\n"


def house_move():
    for size in range(1, 8):
        for way in product(range(size), repeat=7):
            books, records, pans, tools, plates, glasses, bleach = way
            if glasses in (tools, books) or bleach in (pans, plates, glasses) or plates != glasses or tools == records:
                continue
            if all(sum(kg for kg, c in zip([14, 11, 8, 9, 7, 4, 3], way, strict=True) if c == k) <= 20 for k in way):
                return f"{size} crates\n"
    return "none"


def minivan():
    plans = [
        p
        for p in permutations(["Mum", "Dad", "Grandpa", "Effie", "Jonah", "Pip"])
        if p[0] in ("Mum", "Dad")
        and p[1] in ("Mum", "Dad", "Grandpa")
        and "Grandpa" not in p[4:]
        and p.index("Effie") // 2 != p.index("Jonah") // 2
        and p[3] == "Pip"
        and "Dad" in p[:2]
        and p.index("Jonah") != p.index("Grandpa") + 2
    ]
    return lines("{} {} | {} {} | {} {}".format(*p) for p in sorted(plans))


def parish_map():
    edges = ["AB", "AC", "AD", "AE", "AF", "BC", "BF", "DC", "DE", "EF", "GC", "GD"]
    for inks in count(1):
        maps = (dict(zip("ABCDEFG", way, strict=True)) for way in product(range(inks), repeat=7))
        if good := [m for m in maps if all(m[a] != m[b] for a, b in edges)]:
            match = "yes" if any(m["G"] == m["B"] for m in good) else "no"
            return f"Fewest colours: {inks}\nGarth can match Birtle: {match}\n"


def food_trucks():
    answer = only(
        o | f | c
        for o, f, c in product(
            placings(["Hamid", "Lucia", "Nell", "Otto"]),
            placings(["crepes", "dumplings", "falafel", "tacos"]),
            placings(["green", "orange", "pink", "white"]),
        )
        if c["pink"] - f["tacos"] == 1
        and o["Nell"] in (1, 4)
        and o["Hamid"] == f["dumplings"]
        and abs(o["Otto"] - c["green"]) == 2
        and f["crepes"] == 1
        and o["Lucia"] == c["orange"]
        and abs(f["falafel"] - f["crepes"]) > 1
        and o["Nell"] > o["Hamid"]
    )
    return lines(f"{bay} " + " ".join(k for k in answer if answer[k] == bay) for bay in range(1, 5))


def toll_bridge():
    worlds = [
        (w, x, y, z)
        for w, x, y, z in flags(4)
        if (w, x, y, z) == (not (x or y), w + x + y + z == 2, w == z, w or not x)
    ]
    kinds = [{world[i] for world in worlds} for i in range(4)]
    return lines(
        f"{name} " + ("could be either" if len(kind) == 2 else "is a knight" if only(kind) else "is a knave")
        for name, kind in zip(["Wendel", "Xanthe", "Yorick", "Zelda"], kinds, strict=True)
    )


def coin_jar():
    return only(
        f"{n} nickels, {d} dimes, {q} quarters\n"
        for n, q in product(range(59), repeat=2)
        if n + (d := 2 * q + 4) + q == 58 and 5 * n + 10 * d + 25 * q == 730
    )


def cheese_counter():
    # Kinds of cheese that the general rules allow; a counter is any set of them with a local one in the hamper.
    kinds = [
        (blue, hamper, local, wax)
        for blue, strong, hamper, local, wax in flags(5)
        if (strong or not blue) and not (strong and hamper) and (local or wax)
    ]
    rafa = all(not blue for blue, hamper, local, _ in kinds if local and hamper)
    mina = all(wax for blue, _, _, wax in kinds if blue)
    return f"Rafa is {'right' if rafa else 'wrong'}\nMina is {'right' if mina else 'wrong'}\n"


ORACLES: dict[str, Callable[[], str]] = {
    "bakery-rota-01": bakery_rota,
    "call-centre-01": call_centre,
    "print-shop-01": print_shop,
    "remote-call-01": remote_call,
    "wiki-permissions-01": wiki_permissions,
    "bursary-01": bursary,
    "bike-builder-01": bike_builder,
    "gaming-pc-01": gaming_pc,
    "hen-feed-01": hen_feed,
    "house-move-01": house_move,
    "minivan-01": minivan,
    "parish-map-01": parish_map,
    "food-trucks-01": food_trucks,
    "toll-bridge-01": toll_bridge,
    "coin-jar-01": coin_jar,
    "cheese-counter-01": cheese_counter,
}
