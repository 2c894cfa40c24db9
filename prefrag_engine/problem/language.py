"""Notices a problem that is not in English."""

from __future__ import annotations

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH = word_set(
    "the of and to is are not if then each every all must than that with be has have at or on it there which what "
    "who how either some for from can does before after"
)
# Common words of German, French, Spanish, Portuguese, Italian, Dutch, Swedish, Polish, Turkish and Indonesian.
FOREIGN = word_set(
    "der die das und ist nicht ein eine sind wenn jeder vor nach mit wer le la les et est pas une des du dans sont "
    "avant après qui chaque el los las es una que en de del por con cada antes não uma os em il di che è non sono "
    "het een niet van zijn och är inte att jest nie się bir ve değil yang dan tidak"
)
FEWEST_FOREIGN_WORDS = 3


def is_english(text: str) -> bool:
    """False only on evidence: terse clues and formulas have no common words of any language."""
    letters = [character for character in text if character.isalpha()]
    if sum(character > "\u024f" for character in letters) > len(letters) / 2:
        return False
    words = re.findall(r"[^\W\d]+", text.lower())
    foreign = [word for word in words if word in FOREIGN]
    return len(set(foreign)) < FEWEST_FOREIGN_WORDS or len(foreign) <= sum(word in ENGLISH for word in words)
