"""Settles first-order stories without z3: ground the formulas over a small domain, then search with DPLL.

Premises are separated by `;` or line ends. From tightest to loosest the connectives are `~`, `&`, `|`,
`^` (exactly one), `>` (implies) and `=` (if and only if). `@x` is "for all x" and `?x` is "for some x"; both reach as
far right as they can. `likes.ann.y` is an atom and `is.x.y` is identity. The variables are x, y, z and w, universal
when free; any other term is a name, and different names denote different things. A bare predicate is said of x, or
of each name in a prefix such as `ann bob:`.

The domain is the names plus `unnamed` further things. A countermodel is therefore conclusive, while "follows" means
that there is no countermodel of that size.
"""

import itertools
import re
from collections.abc import Callable

VARIABLES = {"x", "y", "z", "w"}
LOOSEST_FIRST = "=>^|&"


def parse(text, subject):
    tokens = re.findall(r"[@?]\w|[\w.]+|\S", text)[::-1]

    def binary(level):
        if level == len(LOOSEST_FIRST):
            return unary()
        left = binary(level + 1)
        if tokens and tokens[-1] == LOOSEST_FIRST[level]:
            return (tokens.pop(), left, binary(level))
        return left

    def unary():
        token = tokens.pop()
        if token == "~":
            return ("~", unary())
        if token[0] in "@?":
            return (token[0], token[1], binary(0))
        if token == "(":
            inner = binary(0)
            assert tokens.pop() == ")", text
            return inner
        predicate, *terms = token.split(".")
        return ("atom", predicate, terms or [subject])

    tree = binary(0)
    assert not tokens, text
    return tree


def free_terms(tree):
    if tree[0] == "atom":
        return set(tree[2])
    if tree[0] in "@?":
        return free_terms(tree[2]) - {tree[1]}
    return set().union(*map(free_terms, tree[1:]))


def sentences(text):
    for line in filter(str.strip, re.split(r"[;\n]", text)):
        subjects, _, body = line.rpartition(":")
        for subject in subjects.split() or ["x"]:
            tree = parse(body, subject)
            for variable in sorted(free_terms(tree) & VARIABLES):
                tree = ("@", variable, tree)
            yield tree


class Grounder:
    """Gives each ground formula a literal, and collects the clauses that define those literals."""

    def __init__(self, domain):
        self.domain = domain
        self.numbers = {"truth": 1}
        self.clauses = [[1]]

    def number(self, key):
        return self.numbers.setdefault(key, len(self.numbers) + 1)

    def every(self, literals):
        key = frozenset(literals)
        if key not in self.numbers:
            gate = self.number(key)
            self.clauses += [[-gate, literal] for literal in key] + [[gate, *(-literal for literal in key)]]
        return self.numbers[key]

    def some(self, literals):
        return -self.every([-literal for literal in literals])

    def ground(self, tree, bound):
        kind = tree[0]
        if kind == "atom":
            things = [bound.get(term, term) for term in tree[2]]
            if tree[1] == "is":
                return 1 if things[0] == things[1] else -1
            return self.number((tree[1], *things))
        if kind == "~":
            return -self.ground(tree[1], bound)
        if kind in "@?":
            cases = [self.ground(tree[2], bound | {tree[1]: thing}) for thing in self.domain]
            return self.every(cases) if kind == "@" else self.some(cases)
        left, right = self.ground(tree[1], bound), self.ground(tree[2], bound)
        if kind == "&":
            return self.every([left, right])
        if kind in "|>":
            return self.some([left if kind == "|" else -left, right])
        same = self.some([self.every([left, right]), self.every([-left, -right])])
        return same if kind == "=" else -same


def satisfiable(clauses):
    """DPLL that records which guesses each literal rests on, so that it can jump back over the irrelevant ones."""
    containing = {}
    for clause in clauses:
        for literal in clause:
            containing.setdefault(literal, []).append(clause)
    variables = sorted({abs(literal) for literal in containing})

    def propagate(known, pending):
        while pending:
            clause = pending.pop()
            undecided = [literal for literal in clause if -literal not in known]
            if len(undecided) > 1 or (undecided and undecided[0] in known):
                continue
            guesses = frozenset().union(*(known[-literal] for literal in clause if -literal in known))
            if not undecided:
                return guesses
            known[undecided[0]] = guesses
            pending += containing.get(-undecided[0], [])
        return None

    def conflict(known, pending):
        while (blamed := propagate(known, pending)) is None:
            guess = next((-v for v in variables if v not in known and -v not in known), None)
            if guess is None:
                return None
            blamed = conflict(known | {guess: frozenset([guess])}, list(containing.get(-guess, [])))
            if blamed is None or guess not in blamed:
                return blamed
            known[-guess] = blamed - {guess}
            pending = list(containing.get(guess, []))
        return blamed

    return conflict({}, list(clauses)) is None


def possibilities(premises, claim, unnamed):
    """Whether the claim can hold, and whether it can fail, given the premises."""
    given, (asked,) = list(sentences(premises)), sentences(claim)
    names = sorted(set(itertools.chain.from_iterable(map(free_terms, [*given, asked]))))
    grounder = Grounder(names + list(range(unnamed)))
    facts = [[grounder.ground(tree, {})] for tree in given]
    goal = grounder.ground(asked, {})
    can_hold, can_fail = (satisfiable([*grounder.clauses, *facts, [literal]]) for literal in (goal, -goal))
    assert can_hold or can_fail, "the premises contradict each other"
    return can_hold, can_fail


def verdict(premises: str, claim: str, unnamed: int = 2) -> Callable[[], str]:
    """An oracle for the options A) true, B) false, C) uncertain."""
    letters = {(True, False): "A", (False, True): "B", (True, True): "C"}
    return lambda: letters[possibilities(premises, claim, unnamed)]


def follows(premises: str, claim: str, unnamed: int = 2) -> Callable[[], str]:
    """An oracle for the options A) it follows, B) it does not."""
    return lambda: "B" if possibilities(premises, claim, unnamed)[1] else "A"
