"""Colour, and users' text made safe to print."""

from __future__ import annotations

import os
import re
import sys
import unicodedata
from dataclasses import dataclass

# Control characters, line and direction marks, and halves of surrogate pairs.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def harmless(text: str, *, lines: bool = False) -> str:
    """The text with whatever could steer a terminal spelled out. Line ends stay only if `lines` is set."""
    if lines:
        return "\n".join(harmless(line) for line in text.replace("\r\n", "\n").split("\n"))
    return UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text).replace("\t", "    ")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "es" if noun.endswith("x") else "s")


@dataclass(frozen=True)
class Paint:
    enabled: bool = False

    @staticmethod
    def for_stdout(choice: str = "auto") -> Paint:
        if choice != "auto":
            return Paint(choice == "always")
        if os.environ.get("NO_COLOR"):
            return Paint(False)
        return Paint(bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb"))

    def __call__(self, text: str, *styles: str) -> str:
        if not self.enabled or not styles:
            return text
        return f"\x1b[{';'.join(str(STYLES[style]) for style in styles)}m{text}\x1b[0m"
