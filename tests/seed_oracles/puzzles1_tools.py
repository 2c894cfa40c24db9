"""Brute-force helpers. A world names each thing by its initial and holds its place as the value."""

from itertools import permutations
from types import SimpleNamespace


def placements(initials, places=None):
    """Every way to give the things distinct places, 1 to n unless stated."""
    for chosen in permutations(places or range(1, len(initials) + 1), len(initials)):
        yield SimpleNamespace(**dict(zip(initials, chosen, strict=True)))


def beside(a, b, ring=None):
    return abs(a - b) == 1 or (ring is not None and abs(a - b) == ring - 1)


def spell(world, initials):
    """The initials in order of place."""
    return "".join(sorted(initials, key=lambda initial: getattr(world, initial)))


def only(flags):
    letters = [letter for letter, flag in zip("ABCDEFG", flags, strict=False) if flag]
    assert len(letters) == 1, f"right options: {letters}"
    return letters[0]


def _columns(worlds, options, given):
    rows = [options(world) for world in worlds if given is None or given(world)]
    assert rows, "no arrangement fits"
    return zip(*rows, strict=True)


def must(worlds, options, given=None):
    return only(all(column) for column in _columns(worlds, options, given))


def need_not(worlds, options, given=None):
    return only(not all(column) for column in _columns(worlds, options, given))


def could(worlds, options, given=None):
    return only(any(column) for column in _columns(worlds, options, given))


def cannot(worlds, options, given=None):
    return only(not any(column) for column in _columns(worlds, options, given))


def determines(worlds, options):
    return only(sum(column) == 1 for column in _columns(worlds, options, None))


def substitutes(worlds_without_rule, rule, options):
    original = tuple(rule(world) for world in worlds_without_rule)
    return only(column == original for column in _columns(worlds_without_rule, options, None))


def acceptable(worlds, options):
    """Options are words of initials, in order of place."""
    return could(worlds, lambda world: [spell(world, word) == word for word in options.split()])


def equals(value, options):
    return only(value == option for option in options)
