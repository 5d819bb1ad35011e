"""Opens users' files."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from schemas import limits
from schemas.wording.refusals import Refusal


@contextmanager
def reading(path: Path | None) -> Iterator[BinaryIO]:
    """With no path, standard input."""
    try:
        if path:
            with path.open("rb") as file:
                yield file
        else:
            yield sys.stdin.buffer if sys.stdin else BytesIO()
    except OSError as error:
        raise Refusal("file-unreadable", detail=error.strerror) from None


def read_whole(file: BinaryIO) -> bytes:
    return file.read(limits.FILE_BYTES + 1)  # Enough for the reader to refuse it.
