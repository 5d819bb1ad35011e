"""Opens users' files."""

import sys
from pathlib import Path

from schemas import _limits as limits
from schemas._messages import Refusal


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)  # Enough for the reader to refuse it.
    except OSError as error:
        raise Refusal("file-unreadable", detail=error.strerror) from None


def read_standard_input() -> bytes:
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
