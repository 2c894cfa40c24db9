"""Brute force for grouping, assignment and selection puzzles. A world gives each one-letter name a value."""

from collections import namedtuple
from functools import cached_property
from itertools import combinations, permutations, product

ORACLES = {}  # Every module in this folder has the table; this one only serves the others.


class Puzzle:
    def __init__(self, names, rows, rules):
        self.world, self.rows, self.rules = namedtuple("World", list(names)), rows, rules

    def candidates(self):
        return map(self.world._make, self.rows())

    @cached_property
    def worlds(self):
        return [w for w in self.candidates() if all(self.rules(w))]

    def __call__(self, supposition=lambda w: True):
        found = [w for w in self.worlds if supposition(w)]
        assert found, "the supposition contradicts the rules"
        return found


def puzzle(names, rows):
    """Decorates a generator that yields the truth of each rule in a world."""
    return lambda rules: Puzzle(names, rows, rules)


def each(names, values):
    return puzzle(names, lambda: product(values, repeat=len(names)))


def one_to_one(names, values):
    return puzzle(names, lambda: permutations(values, len(names)))


def subsets(items, *sizes):
    return [set(chosen) for size in sizes for chosen in combinations(items, size)]


def having(w, value=1):
    return "".join(name for name, held in zip(w._fields, w, strict=True) if held == value)


def holders(w, item):
    return sum(item in held for held in w)


def only(verdicts):
    (letter,) = [letter for letter, right in zip("ABCDE", verdicts, strict=True) if right]
    return letter


def could(worlds, *options):
    return only(any(map(option, worlds)) for option in options)


def cannot(worlds, *options):
    return only(not any(map(option, worlds)) for option in options)


def must(worlds, *options):
    return only(all(map(option, worlds)) for option in options)


def need_not(worlds, *options):
    return only(not all(map(option, worlds)) for option in options)


def equals(value, *options):
    return only(value == option for option in options)


def among(values, *options):
    values = list(values)
    return only(option in values for option in options)


def settles(worlds, *options):
    return only(sum(bool(option(w)) for w in worlds) == 1 for option in options)


def replaces(game, index, *options):
    """The option that has the same effect as the rule at this zero-based index."""
    loose = [w for w in game.candidates() if all(ok for i, ok in enumerate(game.rules(w)) if i != index)]
    return only(list(filter(option, loose)) == game() for option in options)
