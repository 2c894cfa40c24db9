"""Files that several processes share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

WAIT_SECONDS = 2  # between calls of `waiting`


def write_atomically(path: Path, content: bytes) -> None:
    """A reader sees the old content or the new, and after an OSError the old is whole."""
    import tempfile

    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.chmod(draft, path.stat().st_mode & 0o777 if path.exists() else 0o644)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Keeps others that lock this path waiting. Where no lock can be made, nothing can be written either."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(path.with_name(path.name + ".lock"), timeout=WAIT_SECONDS)
            while not lock.is_locked:
                try:
                    held.enter_context(lock)
                except Timeout:
                    waiting()
        yield
