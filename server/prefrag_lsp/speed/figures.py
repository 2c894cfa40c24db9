"""The figures of everyday use, each beside its target."""

from __future__ import annotations

import math
import random
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from prefrag_engine.files import read_program
from prefrag_engine.problem.find import sidecar_paths
from prefrag_kb.folders import SEEDS
from prefrag_lsp.speed.commands import Commands
from prefrag_lsp.speed.editor import Editor, started_editor

SETTLING_SECONDS = 1.0
IDLE_SECONDS = 3.0
TIMES = "x"

# It has a fault, so that checking it loads all that a finding needs.
WARM_UP = """from z3 import *

x = Int("x")
s = Solver()
s.add(x == 1 or x == 2)
print(s.check())
"""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float | None = None  # the most that it may be
    detail: str = ""

    @property
    def holds(self) -> bool | None:
        return None if self.target is None else self.value <= self.target


def seed_programs(count: int | None = None) -> list[Path]:
    """The same sample every time; a larger one holds each smaller one."""
    seeds = sorted(SEEDS.glob("*/*.py"))
    random.Random(0).shuffle(seeds)
    return seeds[:count]


def warm(editor: Editor, scratch: Path) -> None:
    path = scratch / "warm_up.py"
    editor.open(path, WARM_UP)
    editor.rest()
    editor.idle(SETTLING_SECONDS)
    editor.edit(path, WARM_UP + "\n")
    editor.close(path)


def editing(commands: Commands, programs: Sequence[Path], repeats: int, scratch: Path) -> Iterator[Figure]:
    """Plain runs and edits take turns, so that a change in the machine's load falls on both."""
    plains, static, full = [], [], []
    with started_editor(commands.environment, commands.retrieval) as editor:
        warm(editor, scratch)
        for program in programs:
            text = read_program(program).source.text
            editor.open(program, text)
            editor.rest()
            turns = [(commands.plain(program), editor.edit(program, _edited(text, n))) for n in range(repeats)]
            editor.close(program)
            plains.append(median(seconds for seconds, _ in turns))
            static += [wait.static / plains[-1] for _, wait in turns]
            full += [wait.full / plains[-1] for _, wait in turns]
    yield Figure("plain run, median", median(plains) * 1000, "ms", detail=f"{len(programs)} programs")
    yield Figure("edit to static findings, median", median(static), TIMES, 0.2, f"worst {max(static):.2f}x")
    yield Figure("edit to all findings, median", median(full), TIMES, 1.5, f"{len(full)} edits")
    yield Figure("edit to all findings, 95th percentile", _percentile(full, 95), TIMES, 4, f"worst {max(full):.2f}x")


def cold_checks(commands: Commands, programs: Sequence[Path], repeats: int) -> Iterator[Figure]:
    ratios = []
    for program in programs:
        commands.check(program)  # builds the caches
        turns = [(commands.plain(program), commands.check(program)) for _ in range(repeats)]
        ratios.append(median(check for _, check in turns) / median(plain for plain, _ in turns))
    yield Figure("cold check of one file, median", median(ratios), TIMES, 8, f"{len(ratios)} programs")
    over = sum(ratio > 8 for ratio in ratios)
    yield Figure("cold check of one file, worst", max(ratios), TIMES, 8, f"{over} over the target")


def folder_check(commands: Commands, given: Sequence[Path], count: int, cores: int, scratch: Path) -> Iterator[Figure]:
    programs = copies([*given, *seed_programs()], count, scratch / "folder")
    plain = commands.plain_all(programs, cores)
    check = commands.check(scratch / "folder", "--jobs", str(cores))
    detail = f"{check:.1f} s against {plain:.1f} s, {cores} at a time"
    yield Figure(f"check of a folder of {count:,}", check / plain, TIMES, 1.5, detail)


def endurance(commands: Commands, programs: Sequence[Path], edits: int, scratch: Path) -> Iterator[Figure]:
    """Each edit is checked in full. Growth is from the middle to the end, as caches fill at first."""
    texts = {program: read_program(program).source.text for program in programs}
    sizes = []
    with started_editor(commands.environment, commands.retrieval) as editor:
        warm(editor, scratch)
        for program, text in texts.items():
            editor.open(program, text)
        editor.rest()
        for half in (range(edits // 2), range(edits // 2, edits)):
            for number in half:
                program = programs[number % len(programs)]
                editor.edit(program, _edited(texts[program], number))
            editor.idle(SETTLING_SECONDS)
            sizes.append(editor.megabytes())
        busy = _share_of_a_core(editor.processor_seconds)
    yield Figure(f"memory when idle after {edits:,} edits", sizes[1], "MB", 400, f"{len(programs)} files open")
    yield Figure("growth over the second half of them", 100 * (sizes[1] / sizes[0] - 1), "%", 2)
    yield Figure("processor use when idle", 100 * busy, "%", 0.5, f"over {IDLE_SECONDS:.0f} s")


def copies(programs: Sequence[Path], count: int, folder: Path) -> list[Path]:
    """That many programs with their problems, going round again if there are too few."""
    folder.mkdir()
    made = []
    for number, program in enumerate(islice(cycle(programs), count)):
        made.append(folder / f"p{number:04}.py")
        for old, new in zip((program, *sidecar_paths(program)), (made[-1], *sidecar_paths(made[-1])), strict=False):
            if old.is_file():
                shutil.copyfile(old, new)
    return made


def _edited(text: str, number: int) -> str:
    """A text that the server has not seen, in which everything has moved."""
    return f"{'#' * (1 + number % 40)} edit {number}\n{text}"


def _percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def _share_of_a_core(used: Callable[[], float]) -> float:
    before = used()
    time.sleep(IDLE_SECONDS)
    return max(0.0, used() - before) / IDLE_SECONDS
