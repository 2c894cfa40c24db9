"""Brute-force helpers shared by the oracles of the everyday seeds."""

from itertools import permutations, product


def only(solutions):
    """The single solution; raises if a problem has none or several."""
    found = list(solutions)
    if len(found) != 1:
        raise ValueError(f"expected one solution, found {len(found)}: {found[:4]}")
    return found[0]


def cheapest(scored):
    """The single (cost, ...) tuple of lowest cost; raises on a tie."""
    found = list(scored)
    low = min(entry[0] for entry in found)
    return only(entry for entry in found if entry[0] == low)


def flags(count):
    return product([False, True], repeat=count)


def subsets(items):
    return ({item for item, taken in zip(items, mask, strict=True) if taken} for mask in flags(len(items)))


def placings(names):
    """Every way to number the names from 1."""
    return [{name: place for place, name in enumerate(order, 1)} for order in permutations(names)]


def clock(minutes):
    return f"{minutes // 60}:{minutes % 60:02d}"


def lines(rows):
    return "".join(f"{row}\n" for row in rows)
