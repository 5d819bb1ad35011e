"""Finished reviews, one file each. They are derived, so any of them can be deleted or lost."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import msgspec

from recorder.storage.private_folders import make_private_folder, restrict_folder
from replay.analysis.review import ReviewJson
from schemas.games.spec import SEATS

_UNWRITTEN = 64  # How many are held in memory if the disk will not take them.


@cache
def engine_digest() -> str:
    """Digest the engine, the rules, the weights and the wording: every file of two packages."""
    digest = hashlib.blake2b(digest_size=6)
    for package in ("replay", "schemas"):
        for file in _files_in(files(package)):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _files_in(folder: Traversable) -> Iterator[Traversable]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_file():
            yield each
        elif each.name != "__pycache__":
            yield from _files_in(each)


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
        """Give this engine's review as JSON. A damaged file counts as none."""
        return _read(self._path(key)) or self._unwritten.get(key)

    def put(self, key: str, content: bytes) -> None:
        """Keep a review, and delete those that another version of the engine made."""
        path = self._path(key)
        try:
            make_private_folder(self.folder)
            path.touch(0o600)
            path.write_bytes(content)
            for other in self.folder.glob("*.json"):
                if other.suffixes != path.suffixes:
                    other.unlink()
        except OSError:
            self._unwritten = dict([*self._unwritten.items(), (key, content)][-_UNWRITTEN:])

    def remove_damaged(self) -> int:
        """Delete the files that hold no review, where the disk allows. Returns their number."""
        damaged = [path for path in self.folder.glob("*.json") if not _read(path)]
        for path in damaged:
            with suppress(OSError):
                path.unlink()
        return len(damaged)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.{engine_digest()}.json"


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        if is_review(content := path.read_bytes()):
            return content
    return None
