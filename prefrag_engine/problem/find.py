"""Finds the problem that belongs to a program."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from prefrag_engine import files, limits
from prefrag_engine.limits import InputError
from prefrag_engine.problem.docstring import docstring_problem
from prefrag_engine.problem.model import Sidecar
from prefrag_engine.problem.parse import parse_or_refuse
from prefrag_engine.problem.record import RecordError
from prefrag_engine.source import Source, Span

SIDECAR_ENDINGS = (".problem.md", ".problem.txt", ".problem.json", ".md", ".txt")
PROBLEM_SUFFIXES = (".md", ".txt", ".json")
PROJECT_MARKS = (".git", ".hg", "pyproject.toml")
COMMENT = re.compile(r"#[ \t]*prefrag:[ \t]*problem[ \t]*=[ \t]*([^\r\n]*)", re.IGNORECASE)


class ProblemError(InputError):
    """The program has a problem file, or names one, that cannot be used."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.span = span  # the comment in the program that names the file


def find_problem(
    program: Source, override: Path | None = None, open_texts: Mapping[Path, str] = MappingProxyType({})
) -> Sidecar | None:
    """The program's problem, or None if it has none. Texts open in an editor win over those on disk.

    A problem from a docstring has the program's own path and positions.
    """
    if override:
        return _load(override, open_texts)
    if comment := _comment(program):
        name, span = comment
        try:
            return _load(_named_path(program, name), open_texts)
        except ProblemError as error:
            raise ProblemError(str(error), span) from error
    for path in candidates(program):
        if _open_text(path, open_texts) is not None or (os.path.lexists(path) and not os.path.isdir(path)):
            _refuse_private(path, path.parent)
            return _load(path, open_texts)
    return docstring_problem(program)


def candidates(program: Source) -> list[Path]:
    """The files whose creation, change or removal changes the program's problem, first choice first."""
    if comment := _comment(program):
        try:
            return [_named_path(program, comment[0])]
        except ProblemError:
            return []
    return sidecar_paths(program.path) if program.path else []


def sidecar_paths(program: Path) -> list[Path]:
    """Beside the program, then beside the file that it is a link to."""
    places = [program, Path(os.path.realpath(program))] if os.path.islink(program) else [program]
    return [place.with_name(place.stem + ending) for place in places for ending in SIDECAR_ENDINGS]


def _comment(program: Source) -> tuple[str, Span] | None:
    for found in COMMENT.finditer(program.text):
        line = program.line_span(program.line_of(found.start()))
        before = program.text[line.start : found.start()]
        if before.count('"') % 2 == 0 and before.count("'") % 2 == 0:
            name = re.split(r"\s#", found[1])[0].strip().strip("\"'")
            return name, Span(found.start(), found.end())
    return None


def _named_path(program: Source, name: str) -> Path:
    if not program.path:
        raise ProblemError(f"save the program first, so that {name} can be found beside it")
    if not name or "\0" in name:
        raise ProblemError("the comment names no file; write `# prefrag: problem = puzzle.md`")
    path = Path(os.path.normpath(program.path.parent / name.replace("\\", "/")))
    _refuse_private(path, program.path.parent)
    return path


def _refuse_private(path: Path, folder: Path) -> None:
    """The repository being checked chooses this path, by comment or link, and a model may be sent the text."""
    target, folder = Path(os.path.realpath(path)), Path(os.path.realpath(folder))
    if target.suffix.lower() not in PROBLEM_SUFFIXES:
        raise ProblemError(f"{path.name} is not a problem file: it must be, or link to, a .md, .txt or .json file")
    shared = next((parent for parent in target.parents if folder.is_relative_to(parent)), Path(target.anchor))
    if any(part.startswith(".") for part in target.relative_to(shared).parts):
        raise ProblemError(f"{path.name} is hidden or in a hidden folder; move it, or name it with --problem")
    if not target.is_relative_to(_project_of(folder)):
        raise ProblemError(f"{path.name} is outside the program's project; move it, or name it with --problem")


def _project_of(folder: Path) -> Path:
    """The repository around a folder, or else its parent, but never all of a home folder or a disk."""
    home = Path(os.path.realpath(os.path.expanduser("~")))
    near = [parent for parent in (folder, *folder.parents) if not home.is_relative_to(parent)]
    for mark in PROJECT_MARKS:
        for parent in near:
            if os.path.exists(parent / mark):
                return parent
    return near[:2][-1] if near else folder


def _open_text(path: Path, open_texts: Mapping[Path, str]) -> str | None:
    if path in open_texts:
        return open_texts[path]
    real = os.path.realpath(path)
    return next((text for other, text in open_texts.items() if os.path.realpath(other) == real), None)


def _load(path: Path, open_texts: Mapping[Path, str]) -> Sidecar:
    try:
        text = _open_text(path, open_texts)
        source = files.read_text(path, limits.PROBLEM_BYTES).source if text is None else Source(text, path)
        limits.refuse_size(path.name, len(source.text), limits.PROBLEM_BYTES)
        sidecar = parse_or_refuse(source)
        limits.refuse_count(path.name, len(sidecar.problem.sentences), limits.PROBLEM_SENTENCES, "sentences")
    except RecordError as error:
        raise ProblemError(f"{path.name} cannot be read: {error}") from error
    except InputError as error:
        raise ProblemError(str(error)) from error
    return sidecar
