"""The shape of a formula beside its sentence."""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    """What is known of a suspect place. Any part may be empty."""

    sentence: str = ""
    code: str = ""  # empty if nothing encodes the sentence
    error: str = ""  # the exception that ended the run


def features(mistake: Mistake) -> dict[str, float]:
    return dict.fromkeys(["", *re.findall(r"\b[A-Z]\w+(?=\()|[<>=!]=?", mistake.code), *mistake.error.split()], 1.0)
