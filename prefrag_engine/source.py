"""A text with its positions, and edits to it."""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

# Python and LSP end lines here only; str.splitlines also splits at form feeds and U+2028.
LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """A half-open range of code points."""

    start: int
    end: int

    def contains(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end

    def __len__(self) -> int:
        return self.end - self.start

    def __bool__(self) -> bool:
        return True


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """Replaces a span. Lines in `text` end in "\\n"; the file's own line ends are put in when it is applied."""

    span: Span
    text: str

    @staticmethod
    def insert(offset: int, text: str) -> Edit:
        return Edit(Span(offset, offset), text)


class OverlappingEditsError(ValueError):
    """Two edits touch the same text."""


@dataclass(frozen=True)
class Source:
    """Decoded text with its line ends as saved. Lines and columns start at 1 and count code points."""

    text: str
    path: Path | None = None

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    @cached_property
    def _line_ends(self) -> list[int]:
        return [*(end.start() for end in LINE_END.finditer(self.text)), len(self.text)]

    @cached_property
    def newline(self) -> str:
        first = LINE_END.search(self.text)
        return first.group() if first else "\n"

    @cached_property
    def python_text(self) -> str:
        """The text as the compiler should get it; lines and columns are unchanged."""
        return LINE_END.sub("\n", self.text)

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line_of(offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_span(self, line: int) -> Span:
        """The line without its end; a number out of range gives the nearest line."""
        line = max(1, min(line, len(self.line_starts)))
        return Span(self.line_starts[line - 1], self._line_ends[line - 1])

    def line_text(self, line: int) -> str:
        return self[self.line_span(line)]

    def code_span(self, line: int) -> Span:
        """The line without the white space around it."""
        span = self.line_span(line)
        start = span.start + len(self.indent_at(span.start))
        return Span(start, max(start, span.start + len(self[span].rstrip())))

    def indent_at(self, offset: int) -> str:
        text = self.line_text(self.line_of(offset))
        return text[: len(text) - len(text.lstrip(" \t\f"))]

    def offset(self, line: int, column: int) -> int:
        span = self.line_span(line)
        return min(span.start + max(column, 1) - 1, span.end)

    def offset_of_byte(self, line: int, byte: int) -> int:
        """The offset of a position as `ast` counts it, in UTF-8 bytes from 0."""
        starts = self.line_starts
        if self.text.isascii() and 0 < line <= len(starts):  # asked several times for every expression
            return min(starts[line - 1] + byte, self._line_ends[line - 1])
        span = self.line_span(line)
        text = self[span]
        if not text.isascii():
            byte = len(text.encode("utf-8", "replace")[:byte].decode("utf-8", "ignore"))
        return min(span.start + byte, span.end)

    def span_of(self, node: ast.AST) -> Span:
        placed: Any = node
        return Span(
            self.offset_of_byte(placed.lineno, placed.col_offset),
            self.offset_of_byte(placed.end_lineno, placed.end_col_offset),
        )

    def __getitem__(self, where: Span | ast.AST) -> str:
        span = where if isinstance(where, Span) else self.span_of(where)
        return self.text[span.start : span.end]

    def with_own_newlines(self, text: str) -> str:
        return LINE_END.sub(self.newline, text)

    def edited(self, edits: Iterable[Edit]) -> Source:
        """The text after all edits. Equal edits count once; insertions at one place keep their order."""
        pieces: list[str] = []
        done = 0
        for edit in sorted(dict.fromkeys(edits), key=lambda edit: edit.span):
            if edit.span.start < done:
                raise OverlappingEditsError(f"two edits overlap on line {self.line_of(edit.span.start)}")
            pieces += [self.text[done : edit.span.start], self.with_own_newlines(edit.text)]
            done = edit.span.end
        return Source("".join([*pieces, self.text[done:]]), self.path)
