"""Answers to everyday seeds, worked out from the English without Z3."""

from collections.abc import Callable
from itertools import count, permutations, product

from tests.seed_oracles.everyday_tools import cheapest, clock, flags, lines, only, subsets


def parents_evening():
    ends = [
        max(maths, english, science, art) + 10
        for maths, english, science, art in permutations(range(320, 381, 10), 4)
        if maths <= 340
        and english in (320, 340, 370)
        and science >= 340
        and maths < english
        and all(abs(art - other) > 10 for other in (maths, english, science))
    ]
    return f"finished by {clock(min(ends))}\ntimetables: {ends.count(min(ends))}\n"


def kitchen_refit():
    plastered = 2 + 3 + 2 + 2  # Up to here, no two jobs can overlap.
    rest = min(
        max(paint + 2, cabinets + 4) + 1
        for paint, floor, cabinets in product(range(12), repeat=3)
        if paint >= 3 and cabinets > floor and not {paint, paint + 1} & set(range(cabinets, cabinets + 4))
    )
    return f"{plastered + rest} working days\n"


def flat_chores():
    options = sorted(
        f"Anouk: {a}, Bilal: {b}, Cass: {c}, Dara: {d}, Emeka: {e}"
        for a, b, c, d, e in permutations(["bins", "bathroom", "hoovering", "dishes", "shopping"])
        if "bathroom" not in (a, b, c, e)
        and "bins" not in (a, e)
        and "shopping" in (b, c)
        and d != "hoovering"
        and (c != "shopping" or b == "bins")
        and (d != "bathroom" or a == "dishes")
        and c != "dishes"
    )
    return lines(["pinned down" if len(options) == 1 else f"not pinned down, {len(options)} options", *options])


def expense_approval():
    def verdict(euros, receipt, alcohol):
        must_approve = euros <= 150 and receipt
        must_not = alcohol or euros > 1000 or (not receipt and euros > 25)
        return "contradict each other" if must_approve and must_not else "can be followed"

    claims = {"dinner": (90, True, True), "taxi": (40, False, False), "hotel": (150, True, False)}
    return lines(f"{name}: the rules {verdict(*facts)}" for name, facts in claims.items())


def firewall_cleanup():
    def old(port, tcp, inside):
        if port == 23:
            return False
        return inside or (tcp and (port == 443 or port in range(8000, 8081)))

    differences = [
        f"  {'TCP' if tcp else 'UDP'} port {port} from {'inside' if inside else 'outside'}"
        for port, (tcp, inside) in product(range(1, 65536), flags(2))
        if old(port, tcp, inside) != ((inside and port != 23) or (tcp and (port == 443 or 8000 <= port < 8080)))
    ]
    return lines(["not equivalent" if differences else "equivalent", *differences])


def saas_plan():
    audit, guests = True, False
    setups = [
        (sso, api, hooks, offline, sync)
        for sso, api, hooks, offline, sync in flags(5)
        if hooks <= api
        and sso <= audit
        and offline + sync == 1
        and not (audit and offline)
        and not (guests and sso)
        and sync <= (hooks or guests)
    ]
    return lines(
        name.ljust(12) + ("forced on" if all(seen) else "up to them" if any(seen) else "forced off")
        for name, seen in zip(
            ["sso", "api", "webhooks", "offline", "live_sync"], zip(*setups, strict=True), strict=True
        )
    )


def park_grants():
    names = ["playground", "skate ramp", "path lighting", "orchard", "benches", "mural", "water tap"]
    cost, votes = [22, 18, 12, 7, 4, 5, 3], [410, 350, 190, 160, 95, 120, 30]
    score, spent, chosen = cheapest(
        (-sum(votes[i] for i in s), spent, sorted(s))
        for s in subsets(range(7))
        if (spent := sum(cost[i] for i in s)) <= 48
        and len(s) <= 4
        and not s >= {0, 1}
        and (1 not in s or 2 in s)
        and (3 not in s or 6 in s)
    )
    return f"Fund: {', '.join(names[i] for i in chosen)}\nVotes: {-score}\nSpent: {spent * 1000}\n"


def meal_prep():
    cents = min(
        20 * oats + 55 * eggs + 45 * lentils + 160 * chicken + 15 * rice
        for oats, eggs, lentils, chicken, rice in product(range(5), repeat=5)
        if 2000 <= 150 * oats + 140 * eggs + 230 * lentils + 190 * chicken + 210 * rice <= 2200
        and 5 * oats + 12 * eggs + 18 * lentils + 35 * chicken + 4 * rice >= 140
        and lentils <= 2
        and oats
        and chicken <= rice
    )
    return f"${cents / 100:.2f} a day\n"


def candle_stall():
    best = max(
        2 * packs + 5 * jars + 11 * pillars
        for packs, jars, pillars in product(range(67), range(21), range(3, 21))
        if 100 * packs + 250 * jars + 600 * pillars <= 12000
        and 10 * packs + 15 * jars + 25 * pillars <= 660
        and pillars / (packs + jars + pillars) <= 0.25
    )
    return f"sat\nprofit {best}\n"


def shelf_timber():
    lengths = [111, 111, 111, 91 + 91, 61, 61, 61]
    for boards in count(1):
        for way in product(range(boards), repeat=7):
            if all(sum(cm for cm, b in zip(lengths, way, strict=True) if b == k) <= 240 for k in range(boards)):
                return f"{boards} boards, {14 * boards} pounds\n"


def hotpot_table():
    rings = ["W" + "".join(rest) + "W" for rest in permutations("ABCDF")]
    seats = [
        r.index("A")
        for r in rings
        if not any(pair in r for pair in ("AB", "BA", "BC"))
        and abs(r.index("C") - r.index("D")) == 3
        and "F" not in (r[1], r[5])
    ]
    return f"seatings: {len(seats)}\nAiko: {sorted(set(seats))}\n"


def wifi_channels():
    plans = [
        (studio, loft)
        for lobby, cafe, studio, office, loft in product([1], [1, 6], [1, 6, 11], [1, 6, 11], [1, 11])
        if len({lobby, cafe, studio}) == len({cafe, studio, office}) == 3 and office != loft
    ]
    say = {True: "valid plan exists", False: "no valid plan"}
    return f"today: {say[bool(plans)]}\nafter the move: {say[any(a != b for a, b in plans)]}\n"


def broken_vase():
    answers = []
    for who in ["Imogen", "Jasper", "Kit", "Lottie"]:
        jasper = who not in ("Jasper", "Imogen")
        said = {"Imogen": who in ("Kit", "Lottie"), "Jasper": jasper, "Kit": not jasper, "Lottie": who == "Kit"}
        if sum(said.values()) == 3:
            answers.append(f"Broke it: {who}\nLied: {only(k for k in said if not said[k])}\n")
    return only(answers)


def birthday_ages():
    return only(
        f"Rosalind {3 * teo}, Teo {teo}, Uma {teo - 2}\nTwice Uma's age in {wait} years\n"
        for teo, wait in product(range(60), repeat=2)
        if 3 * teo - 4 == 2 * (teo - 4 + teo - 6) and 3 * teo + wait == 2 * (teo - 2 + wait)
    )


def office_mentors():
    staff = priyanka, gus, _ = range(3)
    worlds = [
        (gus in new, not any((p, p) in mentors for p in new), any(b == gus for _, b in mentors), bool(senior))
        for new, senior, mentors in product(subsets(staff), subsets(staff), subsets(list(product(staff, repeat=2))))
        if priyanka in new
        and (gus, priyanka) in mentors
        and not new & senior
        and new <= {b for _, b in mentors}
        and {a for a, _ in mentors} <= senior
    ]
    return lines(
        f"{n}. " + ("definitely true" if all(seen) else "can't tell" if any(seen) else "definitely false")
        for n, seen in enumerate(zip(*worlds, strict=True), 1)
    )


ORACLES: dict[str, Callable[[], str]] = {
    "parents-evening-01": parents_evening,
    "kitchen-refit-01": kitchen_refit,
    "flat-chores-01": flat_chores,
    "expense-approval-01": expense_approval,
    "firewall-cleanup-01": firewall_cleanup,
    "saas-plan-01": saas_plan,
    "park-grants-01": park_grants,
    "meal-prep-01": meal_prep,
    "candle-stall-01": candle_stall,
    "shelf-timber-01": shelf_timber,
    "hotpot-table-01": hotpot_table,
    "wifi-channels-01": wifi_channels,
    "broken-vase-01": broken_vase,
    "birthday-ages-01": birthday_ages,
    "office-mentors-01": office_mentors,
}
