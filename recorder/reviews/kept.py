"""Finished reviews, one file each. They are derived, so any of them can be deleted or lost."""

from contextlib import suppress
from pathlib import Path

import msgspec

from recorder.storage.private_folders import make_private_folder, restrict_folder
from replay.analysis.review import ReviewJson
from schemas.games.spec import SEATS

_UNWRITTEN = 64  # How many are held in memory if the disk will not take them.


def is_review(content: bytes) -> bool:
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        review = msgspec.json.decode(content, type=ReviewJson)
        return bool(review["chances"]) and review["seats"].keys() == set(SEATS)
    return False


class KeptReviews:
    def __init__(self, log: Path) -> None:
        self.folder = log.with_name(f"{log.stem}-reviews")
        self._unwritten: dict[str, bytes] = {}
        restrict_folder(self.folder)

    def get(self, key: str) -> bytes | None:
        """The review's JSON. A damaged file counts as none, so the review is made again."""
        with suppress(OSError):
            if is_review(content := (self.folder / f"{key}.json").read_bytes()):
                return content
        return self._unwritten.get(key)

    def put(self, key: str, content: bytes) -> None:
        path = self.folder / f"{key}.json"
        try:
            make_private_folder(self.folder)
            path.touch(0o600)
            path.write_bytes(content)
        except OSError:
            self._unwritten = dict([*self._unwritten.items(), (key, content)][-_UNWRITTEN:])

    def remove_damaged(self) -> int:
        """Delete the files that hold no review, where the disk allows. Returns their number."""
        damaged = [path for path in self.folder.glob("*.json") if not self.get(path.stem)]
        for path in damaged:
            with suppress(OSError):
                path.unlink()
        return len(damaged)
