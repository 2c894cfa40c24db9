"""Reading files as people save them, and writing them back the same way or not at all."""

from __future__ import annotations

import codecs
import contextlib
import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from prefrag_engine import limits
from prefrag_engine.limits import InputError
from prefrag_engine.source import Source

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
CODING_LINE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n|\r|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")


class UnreadableError(InputError):
    """A file is missing, closed to us, or not text."""


class WriteError(Exception):
    """A file was left as it was, for the reason in the message."""


@dataclass(frozen=True)
class TextFile:
    """A file's text, with what it takes to save it in the same form."""

    path: Path
    source: Source
    encoding: str
    mark: bytes
    content: bytes


def read_program(path: Path) -> TextFile:
    file = read_text(path, limits.PROGRAM_BYTES, python=True)
    limits.refuse_large_program(file.source)
    return file


def read_text(path: Path, limit: int, *, python: bool = False) -> TextFile:
    """Reads at most `limit` bytes. Raises an InputError that names the cause."""
    try:
        # Opening a named pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise UnreadableError(f"{path.name} is not a regular file")
        with path.open("rb") as stream:
            content = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise UnreadableError(f"{path.name} cannot be read: {_cause(error)}") from error
    limits.refuse_size(path.name, len(content), limit)
    text, encoding, mark = decode(content, path.name, python=python)
    return TextFile(path, Source(text, path), encoding, mark, content)


def decode(content: bytes, name: str, *, python: bool = False) -> tuple[str, str, bytes]:
    """The text, its encoding and its byte order mark."""
    mark = next((mark for mark in BYTE_ORDER_MARKS if content.startswith(mark)), b"")
    encodings = [BYTE_ORDER_MARKS[mark]] if mark else _likely_encodings(content, python)
    for encoding in encodings:
        try:
            text = content[len(mark) :].decode(encoding)
        except LookupError as error:
            raise UnreadableError(f"{name} names an unknown encoding, {encoding}; save it as UTF-8") from error
        except ValueError:
            continue
        if "\0" in text:
            raise UnreadableError(f"{name} is not text: it holds NUL bytes")
        return text, encoding, mark
    raise UnreadableError(f"{name} is not valid {encodings[0]}; save it as UTF-8")


def _likely_encodings(content: bytes, python: bool) -> list[str]:
    even, odd = content[0:400:2], content[1:400:2]
    if odd.count(0) > len(odd) / 2 and even.count(0) < len(even) / 10:
        return ["utf-16-le"]
    if even.count(0) > len(even) / 2 and odd.count(0) < len(odd) / 10:
        return ["utf-16-be"]
    declared = CODING_LINE.match(content) if python else None
    encoding = declared.group(1).decode() if declared else "utf-8"
    # Editors re-save a file in the system's encoding without touching its "coding: utf-8" line.
    if encoding.lower().replace("_", "-").startswith(("utf-8", "utf8")):
        return ["utf-8", "cp1252", "latin-1"]
    return [encoding]


def write_back(file: TextFile, text: str) -> None:
    """Replaces the file's text in one step. After a WriteError the file is as it was."""
    try:
        content = file.mark + text.encode(file.encoding)
    except UnicodeEncodeError as error:
        missing = error.object[error.start]
        raise WriteError(f"{file.path.name} is saved as {file.encoding}, which has no {missing!r}") from error
    try:
        _replace(file, content)
    except OSError as error:
        raise WriteError(f"{file.path.name} cannot be written: {_cause(error)}") from error


def _replace(file: TextFile, content: bytes) -> None:
    import tempfile

    target = file.path.resolve()  # so that a symbolic link stays one
    status = target.stat()
    if not status.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise WriteError(f"{file.path.name} is read-only")
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".prefrag-", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if hasattr(os, "chown"):
            with contextlib.suppress(OSError):
                os.chown(draft, status.st_uid, status.st_gid)
        os.chmod(draft, stat.S_IMODE(status.st_mode))
        if target.read_bytes() != file.content:
            raise WriteError(f"{file.path.name} changed while it was being checked; run the command again")
        os.replace(draft, target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
