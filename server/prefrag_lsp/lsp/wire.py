"""Messages between the server and its analysis processes.

Both ends are this package, so pickle is safe here. A user's program runs further down, and answers in JSON.
"""

from __future__ import annotations

import os
import pickle
import struct
from enum import Enum, auto
from typing import BinaryIO

HEADER = struct.Struct("!Q")


class Kind(Enum):
    JOB = auto()
    CANCEL = auto()
    READY = auto()
    LIBRARY_READY = auto()  # at any time
    NEWS = auto()
    DONE = auto()
    CANCELLED = auto()
    FAILED = auto()


def framed(kind: Kind, content: object = None) -> bytes:
    body = pickle.dumps((kind, content), pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Takes standard input and output for a protocol, so that a stray print or read cannot corrupt it."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nowhere, 0)
    os.close(nowhere)
    os.dup2(2, 1)
    return incoming, outgoing
