"""Finished reviews, one file each. They are derived, so any of them can be deleted or lost."""

from contextlib import suppress
from pathlib import Path

import msgspec

_UNWRITTEN = 64  # How many are held in memory if the disk will not take them.


class KeptReviews:
    def __init__(self, log: Path) -> None:
        self.folder = log.with_name(f"{log.stem}-reviews")
        self._unwritten: dict[str, bytes] = {}

    def get(self, key: str) -> bytes | None:
        """Its JSON. A file that a crash cut short is as good as none."""
        with suppress(OSError, msgspec.DecodeError):
            content = (self.folder / f"{key}.json").read_bytes()
            msgspec.json.decode(content, type=dict[str, msgspec.Raw])
            return content
        return self._unwritten.get(key)

    def put(self, key: str, content: bytes) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
            (self.folder / f"{key}.json").write_bytes(content)
        except OSError:
            self._unwritten = dict([*self._unwritten.items(), (key, content)][-_UNWRITTEN:])
