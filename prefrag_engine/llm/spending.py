"""What keeps requests from being paid for twice, or without end. Several processes may share each of these."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from prefrag_engine.llm.errors import Cause, ModelError
from prefrag_engine.llm.responses import Reply
from prefrag_engine.retrieval.storage import write_atomically

CACHE_VERSION = 1


@dataclass(frozen=True)
class ReplyCache:
    """One file a reply, named by a hash of the request. A key is no part of either."""

    folder: Path

    def get(self, request: object) -> Reply | None:
        with suppress(OSError, ValueError, TypeError):
            return Reply(**json.loads(self._path(request).read_bytes()))
        return None

    def put(self, request: object, reply: Reply) -> None:
        with suppress(OSError):  # the reply is still good
            write_atomically(self._path(request), json.dumps(asdict(reply)).encode())

    def _path(self, request: object) -> Path:
        name = hashlib.sha256(json.dumps(request).encode()).hexdigest()
        return self.folder / f"v{CACHE_VERSION}" / name[:2] / f"{name}.json"


@dataclass(frozen=True)
class Ledger:
    """The tokens paid for, one line a reply."""

    path: Path
    cap: int | None = None

    @property
    def spent(self) -> int:
        try:
            return sum(int(word) for word in self.path.read_bytes().split() if word.isdigit())
        except FileNotFoundError:
            return 0

    def add(self, tokens: int) -> None:
        with self.path.open("ab", buffering=0) as file:
            file.write(b"\n%d\n" % tokens)

    def refuse_over_cap(self) -> None:
        if self.cap is not None and (spent := self.spent) >= self.cap:
            raise ModelError(Cause.TOKEN_CAP, f"the token cap of {self.cap:,} is reached, with {spent:,} spent")
