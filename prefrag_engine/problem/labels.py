"""Headings and lead words, such as "# Context:" or "**Question.**", that say what the next text is."""

from __future__ import annotations

import re
from enum import StrEnum


class Part(StrEnum):
    CONTEXT = "context"
    RULES = "rules"
    QUESTION = "question"
    OPTIONS = "options"


NAMES = {
    Part.CONTEXT: r"context|passage|problem(?: statement)?|puzzle|scenario|set-?up|background|story|description",
    Part.RULES: r"clues|rules|constraints|conditions|facts|premises|requirements|restrictions|assumptions|given",
    Part.QUESTION: r"questions?|q|query|task|goal|objective|conclusion|hypothesis|(?:statement|claim)(?! \d)",
    Part.OPTIONS: r"(?:answer )?(?:options|choices)|possible answers",
}
LABEL = re.compile(
    r" {0,8}(?P<hash>#{1,6} {0,4})?(?P<bold>[*_]{1,3})?(?:the )?(?:"
    + "|".join(f"(?P<{part}>{names})" for part, names in NAMES.items())
    + r")(?: \d{1,3})?[*_]{0,3}(?: ?:[*_]{0,3}|\.[*_]{1,3}|[ #\t]*$)",
    re.IGNORECASE,
)


def label_of(line: str) -> tuple[Part, int] | None:
    """The part that this line opens, and where its text starts."""
    found = LABEL.match(line)
    if not found:
        return None
    marked = found["hash"] or found["bold"]
    if not marked and (":" not in found.group() and not line.strip().istitle() and not line.isupper()):
        return None  # the last word of a wrapped sentence
    if not marked and line.strip()[:2].strip(":").lower() == "q" and "?" not in line:
        return None  # a speaker called Q
    return next(part for part in Part if found[part]), found.end()
