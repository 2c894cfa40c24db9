"""How a process that does nothing but check programs manages its memory."""

from __future__ import annotations

import atexit
import ctypes
import gc
import sys

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
KEPT_BYTES = 32 << 20
# About what a usual check makes. Nearly all of it lives until the check ends, so looking sooner finds nothing.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def prepare_for_a_command() -> None:
    collect_seldom()  # importing makes many objects and no rubbish
    atexit.register(gc.freeze)  # or Python looks through them all as it ends


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 4, 10)


def prepare_for_many_checks() -> None:
    gc.freeze()  # modules and rules stay for good
    collect_seldom()
    # Each Z3 context takes some 16 MB, which would otherwise be handed back and faulted in again for every check.
    _call_glibc("mallopt", M_MMAP_THRESHOLD, KEPT_BYTES)
    _call_glibc("mallopt", M_TRIM_THRESHOLD, KEPT_BYTES)


def give_back() -> None:
    """For when there is nothing to do."""
    gc.collect()
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
