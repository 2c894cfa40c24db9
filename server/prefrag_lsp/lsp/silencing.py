"""The edit that silences a finding on its line."""

from __future__ import annotations

import io
import tokenize
from contextlib import suppress
from functools import lru_cache

from prefrag_engine.findings import Finding
from prefrag_engine.source import Edit, Source
from prefrag_engine.triage import SILENCER


def silencing_edit(source: Source, finding: Finding) -> Edit | None:
    """None if no line of the finding can take a comment."""
    ends = _line_ends(source.python_text)
    lines = range(source.line_of(finding.span.start), source.line_of(finding.span.end) + 1)
    line = next((line for line in lines if line in ends), None)
    if line is None:
        return None
    span = source.line_span(line)
    if (present := SILENCER.search(ends[line])) and present[1] is not None:
        comment_start = span.end - len(ends[line])
        return Edit.insert(comment_start + present.end(1), f"{', ' * bool(present[1].strip())}{finding.code}")
    return Edit.insert(span.end, f"{'  ' * bool(source[span].strip())}# prefrag: ignore[{finding.code}]")


@lru_cache(maxsize=1)
def _line_ends(text: str) -> dict[int, str]:
    """The lines that end outside any string and with no backslash, each with its comment."""
    ends: dict[int, str] = {}
    with suppress(tokenize.TokenError, SyntaxError, ValueError, SystemError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type in (tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE):
                ends.setdefault(token.start[0], token.string if token.type == tokenize.COMMENT else "")
    return ends
