"""Finds the answer that a problem's text gives away, and the explanation that comes with it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from prefrag_engine.problem.labels import label_of
from prefrag_engine.problem.model import Option
from prefrag_engine.problem.passage import Passage

NAME = (
    r"(?:(?:the )?(?:correct|right|final|expected|gold) (?:answer|option|choice|output|result)|(?:the )?answer(?: key)?"
    r"|ground[ _-]truth|ans)"
)
OPENING = r"[ \t]{0,12}(?:[-+*] |> |<!-- ?)?(?:#{1,6} ?)?[*_(\[]{0,3}"
CLOSING = r"[*_]{0,3}(?:[ \t]{0,3}(?:[:=]|[-–—] )[*_]{0,3}|\.[*_]{1,3}|[ \t#]*$)"
ANSWER_LINE = re.compile(rf"{OPENING}{NAME}{CLOSING}", re.IGNORECASE)
WORKING_LINE = re.compile(rf"{OPENING}(?:(solution)|explanation|reasoning|rationale){CLOSING}", re.IGNORECASE)
ANSWER_WITHIN = re.compile(
    rf"(?:(?<=[.?!)\"] )|(?<=  )|[(\[])[*_]{{0,3}}{NAME}[*_]{{0,3}} ?:[*_]{{0,3}}", re.IGNORECASE
)
# Only a short value that ends the line: "the answer is a whole number" is part of the problem.
ANSWER_SENTENCE = re.compile(
    rf"(?:^|(?<=[.?!] ))[*_]{{0,3}}{NAME} (?:is|should be):? "
    r"(?=[*_(]{0,3}(?:[a-j]|-?[\d.,/]{1,20}|true|false|uncertain|unknown|yes|no)[*_).]{0,5}\s*$|\(?[a-j]\) )",
    re.IGNORECASE,
)
LETTER = re.compile(r"(?:option |choice )?(?:[(\[]?([a-j])[)\].:,](?:\s.*|\.)?|([a-j])(?: [-–—(].*)?)", re.IGNORECASE)
UNDECIDED = {"unknown", "uncertain"}


@dataclass(frozen=True)
class StatedAnswer:
    value: Passage | None
    hidden: tuple[tuple[int, int], ...]  # ranges of the passage


def find_answer(passage: Passage) -> StatedAnswer:
    values: list[tuple[bool, Passage]] = []
    hidden: list[tuple[int, int]] = []
    after_problem = hiding = awaited = False
    for start, line in passage.lines():
        end = start + len(line)
        opening, working = ANSWER_LINE.match(line), WORKING_LINE.match(line) if after_problem else None
        found = opening or working or ANSWER_WITHIN.search(line) or ANSWER_SENTENCE.search(line)
        if found and line[found.end() :].strip() == "" and found.group().strip().isalpha() and line.islower():
            found = None  # the last word of a wrapped sentence
        if found:
            hidden.append((start if hiding else start + found.start(), end))
            value = passage.cut(start + found.end(), end).stripped()
            gives_value = found is not working or bool(found.group(1))
            awaited = gives_value and not value.words
            if gives_value and value.words:
                values.append((found is working, value))
            # What follows an answer explains it, unless the answer stands above the problem.
            hiding = after_problem or bool(line[: found.start()].strip())
        elif label_of(line) or (hiding and line.rstrip().endswith("?") and not awaited):
            hiding = awaited = False
        elif line.strip() and (hiding or awaited):
            hidden.append((start, end))
            if awaited and not line.lstrip().startswith("```"):
                values.append((True, passage.cut(start, end).stripped()))
                awaited = False
        if not hiding and not found and len(line.split()) > 3 and not line.lstrip().startswith("#"):
            after_problem = True
    best = min(values, key=lambda value: value[0], default=None)
    return StatedAnswer(best[1] if best else None, tuple(hidden))


def plain_answer(words: str, options: Sequence[Option]) -> str | None:
    """The option's letter where the answer names one, else the answer as written."""
    words = words.removesuffix("-->").strip(" *_")
    for opener, closer in ("()", "[]"):
        if words.endswith(closer) and opener not in words and len(words) > 2:
            words = words[:-1]
    letter = LETTER.fullmatch(words) or LETTER.fullmatch(words.rstrip(")]"))
    if letter and options:
        return (letter[1] or letter[2]).upper()
    said = words.rstrip(".").lower()
    for option in options:
        text = option.sentence.text.rstrip(".").lower()
        if text == said or {text, said} <= UNDECIDED:
            return option.letter
    return words.rstrip(".") or None
