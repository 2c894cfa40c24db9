"""Builds a hover. Whatever is passed as text stays text: it can never become a link, an image or HTML."""

from __future__ import annotations

import re
from collections.abc import Iterable

from lsprotocol import types

from prefrag_engine.insight.model import Table

# Also what starts a bare link, a list or a heading. An underscore inside a word is no markup.
MARKUP = re.compile(r"[\\`*\[\]<>&|~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[#+=-]|(?<=\d)[.)](?= )", re.I)
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Page:
    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown
        self._blocks: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def line(self, label: str, text: str = "") -> None:
        """`label` is in bold, and must be our own words."""
        bold = f"**{label}**" if self._markdown and label else label
        self._blocks.append(f"{bold} {self._plain(text)}".strip())

    def quote(self, text: str) -> None:
        self._blocks.append(f"> {self._plain(text)}")

    def bullets(self, items: Iterable[str]) -> None:
        self._blocks.append("\n".join(f"- {self._plain(item)}" for item in items))

    def code(self, text: str, language: str) -> None:
        text = UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        self._blocks.append(f"{fence}{language}\n{text}\n{fence}" if self._markdown else text)

    def table(self, table: Table) -> None:
        rows = [[self._plain(cell) for cell in row] for row in (table.headings, *table.rows)]
        widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        padded = ((cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
        self._blocks.append("\n".join(f"| {' | '.join(row)} |" for row in padded))
        if table.rows_left_out:
            self.line("", f"… and {table.rows_left_out} more")

    def rule(self) -> None:
        if self._blocks:
            self._blocks.append("---")

    def content(self) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(self._blocks))

    def _plain(self, text: str) -> str:
        text = one_line(text)
        return MARKUP.sub(r"\\\g<0>", text) if self._markdown else text


def one_line(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def label(text: str) -> str:
    """For a lens or an action, where VS Code would draw $(name) as an icon."""
    return one_line(text).replace("$(", "$\u200b(")
