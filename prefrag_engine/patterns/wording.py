"""A problem's sentences as keys, numbers and cues, and the keys that a program's names stand for."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from prefrag_engine.logic.terms import Term
from prefrag_engine.problem.model import Problem, Sentence
from prefrag_engine.reading.words import (
    STOP_WORDS,
    Token,
    ordinal_value,
    read_number,
    split_identifier,
    stem,
    tokens,
    word_set,
)

Number = int | Fraction

NEGATORS = word_set("not no never neither nor cannot none nobody nothing without except non")
MARKERS = word_set("if unless when whenever then who that which whoever provided otherwise until only")
BREAKS = MARKERS - {"only"} | word_set(", ; : but while whereas although so because")
LEADS = word_set("no only all every each any some if either neither unless at exactly there not anyone everyone")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
IMPLIED_NUMBERS = {"twice": 2, "double": 2, "once": 1, "single": 1, "triple": 3, "noon": 12}
FORMS = {
    "iff": r"if and only if|if,? but only if|exactly when|just in case|when and only when|vice versa",
    "only-if": r"only (?:if|when)",
    "unless": r"unless",
    "if": r"if|when|whenever",
    "only": r"only",
}
LIMITS = {"at-most": "<=", "at-least": ">=", "pbeq": "=", "pble": "<=", "pbge": ">="}
SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Place:
    """What the words before a position say of it."""

    negator: str  # the nearest in its clause
    negated: bool
    crossed: bool  # an "and" or "or" stands between the negator and it
    marker: str  # the word that opens its clause
    start: int  # of its clause


class Wording:
    """One sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        found = tokens(sentence.text)
        self.words = [token.word for token in found]
        self.numbers = _numbers(self.words)
        self.keys: dict[str, list[int]] = {}
        for position, token in enumerate(found):
            if _is_a_name(token, position) and (position not in self.numbers or token.word.isalpha()):
                self.keys.setdefault(token.stem, []).append(position)
        self.capitalised = {token.stem for token in found if token.text[0].isupper()} & set(self.keys)
        self.values = set(self.numbers.values())
        self.lead = self.words[0] if self.words and self.words[0] in LEADS else ""

    @cached_property
    def cues(self) -> list[str]:
        """The words, with every number alike."""
        return ["#" if position in self.numbers else stem(word) for position, word in enumerate(self.words)]

    @cached_property
    def form(self) -> str:
        text = " ".join(self.words).replace(" ,", ",")
        return next((name for name, words in FORMS.items() if re.search(rf"\b(?:{words})\b", text)), "")

    @cached_property
    def places(self) -> list[Place]:
        places, here = [], Place("", False, False, "", 0)
        for position, word in enumerate(self.words):
            places.append(here)
            if word in BREAKS:
                marker = word if word in MARKERS else "," if word == "," else ""
                is_only = position > 0 and self.words[position - 1] == "only"
                here = Place("", False, False, "only" if is_only else marker, position + 1)
            elif word in NEGATORS:
                here = Place(word, word == "nor" or here.crossed or not here.negated, False, here.marker, here.start)
            elif word in ("and", "or") and here.negator:
                here = Place(here.negator, here.negated, True, here.marker, here.start)
        return places


class Glossary:
    """All the sentences of a problem."""

    def __init__(self, problem: Problem) -> None:
        self.stated = [Wording(sentence) for sentence in (*problem.sentences, *problem.question)]
        self.options = {option.sentence: Wording(option.sentence) for option in problem.options}
        self.spread = Counter(key for wording in self.stated for key in wording.keys)
        everything = (*self.stated, *self.options.values())
        self._words = {wording.words[at[0]]: key for wording in everything for key, at in wording.keys.items()}
        self._keys = set(self._words.values())
        self.capitalised = {key for wording in everything for key in wording.capitalised}
        self._of_name: dict[str, frozenset[str]] = {}
        self._of_term: dict[Term, frozenset[str]] = {}

    def weight(self, key: str) -> float:
        """A word counts for more the fewer sentences have it."""
        return math.log(1 + len(self.stated) / max(1, self.spread[key]))

    def total(self, keys: Iterable[str]) -> float:
        return math.fsum(map(self.weight, keys))

    def of_name(self, name: str) -> frozenset[str]:
        if name not in self._of_name:
            parts = split_identifier(name)
            whole = stem("".join(parts))
            keys = [whole] if whole in self._keys else [self._key(part, name) for part in parts]
            self._of_name[name] = frozenset(key for key in keys if key)
        return self._of_name[name]

    def of_term(self, term: Term) -> frozenset[str]:
        if term not in self._of_term:
            for part in term.walk():
                if part not in self._of_term:
                    own = self.of_name(name_of(part))
                    self._of_term[part] = own.union(*(self._of_term[arg] for arg in part.args))
        return self._of_term[term]

    def _key(self, part: str, name: str) -> str | None:
        if stem(part) in self._keys:
            return stem(part)
        if not part.isalpha() or (part in STOP_WORDS and len(part) > 1):
            return None
        longer = {key for word, key in self._words.items() if word.startswith(part)}
        if len(part) < SHORTEST_PREFIX:
            longer &= self.capitalised if part.upper() in name else set()
        elif not longer:
            longer = {key for key in self._keys if len(key) > SHORTEST_PREFIX and part.startswith(key)}
        return longer.pop() if len(longer) == 1 else None


def name_of(term: Term) -> str:
    return str(term.value.name if term.op == "app" else term.value if term.op == "member" else "")


@lru_cache(maxsize=4096)
def numbers_in(term: Term) -> frozenset[Number]:
    """Those that the author wrote: not the 1 and 0 of a count."""
    found: set[Number] = set()
    for part in term.walk():
        if part.op in ("app", "member"):
            found.update(_numerals(name_of(part)))
        if part.op in LIMITS:
            found.add(part.value[0])
        elif part.args and (part.op != "ite" or (part.args[1].value, part.args[2].value) != (1, 0)):
            found.update([abs(arg.value) for arg in part.args if arg.op == "num"])
    return frozenset(found)


@lru_cache(maxsize=4096)
def _numerals(name: str) -> tuple[int, ...]:
    return tuple(int(piece) for piece in re.findall(r"[0-9]{1,9}", name))


def _is_a_name(token: Token, position: int) -> bool:
    return token.is_word and (token.word not in STOP_WORDS or (token.text == "A" and position > 0))


def _numbers(words: list[str]) -> dict[int, Number]:
    found: dict[int, Number] = {}
    position = 0
    while position < len(words):
        word, end = words[position], position + 1
        if read := read_number(words, position):
            if words[position - 1 : position + 1] != ["no", "one"]:
                found[position], end = read
        elif clock := re.fullmatch(r"([0-9]{1,2}):00", word):
            found[position] = int(clock[1])
        elif word in WEEKDAYS:
            found[position] = WEEKDAYS.index(word) + 1
        elif value := ordinal_value(word) or IMPLIED_NUMBERS.get(word):
            found[position] = value
        position = max(end, position + 1)
    return found
