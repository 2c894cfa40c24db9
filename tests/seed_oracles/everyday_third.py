"""Answers to everyday seeds, worked out from the English without Z3."""

from collections.abc import Callable
from itertools import combinations, count, permutations, product

from tests.seed_oracles.everyday_tools import cheapest, clock, flags, lines, only, placings


def quiz_team():
    experts = ["AE", "ADG", "BD", "CEG", "CF"]
    return lines(
        ", ".join(team)
        for team in combinations(["Agnes", "Barnaby", "Cleo", "Duncan", "Esme", "Farouk", "Greta"], 4)
        if (t := {name[0] for name in team})
        and all(t & set(e) for e in experts)
        and ("D" not in t or "E" in t)
        and not t >= {"A", "G"}
        and len(t & {"B", "C"}) == 1
        and ("F" not in t or "B" in t)
    )


def resit_timetable():
    for days in count(1):
        for way in product(range(1, days + 1), repeat=6):
            a, b, c, d, e, f = way
            clash_free = len({a, b, c}) == len({d, e, f}) == 3 and b != f and abs(a - e) > 1
            if clash_free and f == 2 and c > b and way.count(d) == 1 and max(map(way.count, way)) <= 2:
                return f"Minimum number of days: {days}\n"


def boiler_callouts():
    jobs = ["Mill Lane", "High St", "The Crescent", "Dairy Farm"]
    drive = {"Noor": [12, 25, 18, 40], "Paddy": [20, 10, 22, 35], "Quincy": [15, 14, 30, 28], "Ruta": [26, 19, 11, 21]}
    total, sent = cheapest(
        (sum(times), sent)
        for sent in permutations(drive)
        if max(times := [drive[who][job] for job, who in enumerate(sent)]) <= 35
        and sent[3] in ("Noor", "Quincy")
        and sent[1] != "Paddy"
    )
    return lines(f"{who} -> {jobs[sent.index(who)]}" for who in drive) + f"total: {total} min\n"


def gym_padlock():
    codes = []
    for code in range(1000, 10000, 4):
        digits = a, b, c, d = [int(ch) for ch in str(code)]
        if len(set(digits)) == 4 and sum(digits) == 19 and d == 2 * a and b > c and 7 in digits:
            codes.append(code)
    return f"{codes}\n"


def checkout_discounts():
    losses = []
    for cents, (member, code) in product(range(500, 50001), flags(2)):
        # In tenths of a cent, so that the percentages are exact.
        pays = cents * (9 if member else 10) - (15000 if code and cents >= 5000 else 0)
        if pays < 6 * cents + (6000 if pays >= 40000 else 0):
            losses.append((cents, member))
    refuted = {
        "non-members": any(not member for _, member in losses),
        "members": any(member for _, member in losses),
        "baskets of $70 or more": any(cents >= 7000 for cents, _ in losses),
    }
    return lines(f"{claim}: {'refuted' if bad else 'confirmed'}" for claim, bad in refuted.items())


def phone_tariffs():
    wins = [gb for gb in range(100) if 14 + 2 * max(gb - 8, 0) < min(27, 6 + 3 * max(gb - 2, 0))]
    return f"Standard wins from {wins[0]} GB to {wins[-1]} GB\n"


def greenhouse_controller():
    failures = []
    for temp, humidity, dry in product(range(-10, 51), range(101), [False, True]):
        heater, vent = temp < 8, dry and (temp > 26 or humidity > 85)
        mister = humidity < 40 and not heater
        failures.append((heater and vent, mister and temp < 5, mister and vent and temp < 27))
    return lines(
        f"{name}: {'counterexample found' if any(f[i] for f in failures) else 'proved'}"
        for i, name in enumerate(["One", "Two", "Three"])
    )


def secret_santa():
    banned = {"HI", "IH", "JK", "KJ", "HL", "KM", "LJ"}
    draws = ({a + b for a, b in zip("HIJKLM", drawn, strict=True)} for drawn in permutations("HIJKLM"))
    total = sum("MI" in d and not d & banned and not any(pair[::-1] in d for pair in d) for d in draws)
    return f"Valid draws: {total}\n"


def masked_ball():
    return only(
        f"The fox is the {fox}.\nThe owl is the {owl}.\nThe stag is the {stag}.\nUnique.\n"
        for fox, owl, stag in permutations(["knight", "knave", "spy"])
        if (true := {fox: stag == "knave", owl: fox == "knight", stag: stag == "spy"})["knight"] and not true["knave"]
    )


def terrace_lofts():
    music = [i for i in placings(["banjo", "cello", "drums", "flute", "oboe"]) if i["drums"] == 1]
    drinks = [d for d in placings(["cocoa", "coffee", "juice", "milk", "tea"]) if d["tea"] == 3]
    answers = set()
    for p, i, d in product(placings(["Ada", "Bram", "Celia", "Dov", "Edda"]), music, drinks):
        if (
            p["Edda"] > p["Ada"]
            and p["Celia"] == i["cello"] + 1 == i["banjo"]
            and i["drums"] != p["Bram"] == d["coffee"]
            and i["flute"] == d["juice"]
            and i["oboe"] - p["Dov"] == 2
            and 1 < p["Ada"] < 5
            and abs(d["milk"] - p["Bram"]) == 1
        ):
            on = {floor: name for name, floor in p.items()}
            answers.add(f"{on[d['cocoa']]} drinks cocoa\n{on[i['flute']]} plays the flute\n")
    return only(answers)


def hot_desks():
    week = mon, tue, wed, thu = range(4)
    best = max(
        3 * (mon not in yara)
        + 2 * (tue in viggo)
        + 2 * (tue in sol)
        + 4 * bool(tariq & una)
        + (thu in viggo)
        + 2 * (wed not in yara)
        for yara, sol, tariq, una, viggo in product(map(set, combinations(week, 2)), repeat=5)
        if sol <= yara
        and len(tariq | una) == 4
        and all([*yara, *sol, *tariq, *una, *viggo].count(d) <= 3 for d in week)
    )
    return f"best score: {best} out of 14\n"


def sunday_roast():
    # For each dish: minutes in the oven, then the least and most it may stand before lunch.
    dishes = {"chicken": (80, 20, 70), "potatoes": (45, 0, 30), "yorkshires": (20, 0, 5), "crumble": (35, 0, 810)}
    plans = []
    for backwards in permutations(dishes):
        now, plan = 810, []
        for dish in backwards:
            length, least, most = dishes[dish]
            out = min(now, 810 - least)
            if 810 - out > most:
                break
            now = out - length
            plan.insert(0, f"{clock(now)} {dish}")
        else:
            plans.append((-now, plan))
    return lines(cheapest(plans)[1])


def compost_deliveries():
    bill = min(
        17 * lark + 12 * moss + 13 * nether + 11 * (9 - lark) + 16 * (7 - moss) + 19 * (8 - nether)
        for lark, moss, nether in product(range(10), range(8), range(6))
        if 24 - 14 <= lark + moss + nether <= 12 - 2
    )
    return f"Lowest haulage bill: EUR {bill}\n"


def holiday_split():
    return lines(
        f"{who} sends {420 * nights / 14 + 135 / 4 + 60 / 3 - paid:.2f}"
        for who, nights, paid in [("Pasha", 4, 135), ("Rhys", 4, 60), ("Sunniva", 2, 0)]
    )


def tool_library():
    kinds = [
        (key, minor, overdue)
        for power, trained, volunteer, minor, key, overdue in flags(6)
        if key <= volunteer <= power <= trained and not (minor and trained) and not (overdue and power)
    ]
    holders = [(minor, overdue) for key, minor, overdue in kinds if key]
    return (
        f"Consistent: {bool(holders)}\nFen can have a key: {any(minor for minor, _ in holders)}\n"
        f"No key holder is overdue: {not any(overdue for _, overdue in holders)}\n"
    )


ORACLES: dict[str, Callable[[], str]] = {
    "quiz-team-01": quiz_team,
    "resit-timetable-01": resit_timetable,
    "boiler-callouts-01": boiler_callouts,
    "gym-padlock-01": gym_padlock,
    "checkout-discounts-01": checkout_discounts,
    "phone-tariffs-01": phone_tariffs,
    "greenhouse-controller-01": greenhouse_controller,
    "secret-santa-01": secret_santa,
    "masked-ball-01": masked_ball,
    "terrace-lofts-01": terrace_lofts,
    "hot-desks-01": hot_desks,
    "sunday-roast-01": sunday_roast,
    "compost-deliveries-01": compost_deliveries,
    "holiday-split-01": holiday_split,
    "tool-library-01": tool_library,
}
