"""Embeds each text once: vectors are kept on disk by model and content, for all processes."""

from __future__ import annotations

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prefrag_engine.retrieval.embedder import Embedder, Progress, quiet

Vectors = NDArray[np.float32]

TEXTS_PER_STEP = 128
BUSY_SECONDS = 20


class VectorCache:
    """If the file cannot be used the vectors are computed all the same; a damaged one is started afresh."""

    def __init__(self, embedder: Embedder, path: Path) -> None:
        self._embedder = embedder
        self._path = path

    def embed(self, texts: Sequence[str], task: str = "", progress: Progress = quiet) -> Vectors:
        distinct = list(dict.fromkeys(texts))
        known = self._read(distinct)
        new = sorted((text for text in distinct if text not in known), key=len)
        for start in range(0, len(new), TEXTS_PER_STEP):
            step = new[start : start + TEXTS_PER_STEP]
            embedded = dict(zip(step, self._embedder.embed(step), strict=True))
            self._write(embedded)
            known |= embedded
            progress(task, start + len(step), len(new))
        return np.array([known[text] for text in texts], dtype=np.float32)

    def _read(self, texts: Sequence[str]) -> dict[str, Vectors]:
        found = {}
        with suppress(sqlite3.Error, OSError), self._database() as database:
            for text in texts:
                row = database.execute("SELECT vector, crc FROM vectors WHERE key = ?", (self._key(text),)).fetchone()
                if row and isinstance(row[0], bytes) and zlib.crc32(row[0]) == row[1]:
                    found[text] = np.frombuffer(row[0], dtype=np.float32)
        return found

    def _write(self, vectors: dict[str, Vectors]) -> None:
        rows = [(self._key(text), data := vector.tobytes(), zlib.crc32(data)) for text, vector in vectors.items()]
        with suppress(sqlite3.Error, OSError), self._database() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._embedder.name}\0{text}".encode("utf-8", "replace")).digest()[:16]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=BUSY_SECONDS)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, crc INTEGER)")
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._path.unlink(missing_ok=True)
            raise
