"""The folder of a log's backups, and the rolling ones that a server keeps in it."""

import hashlib
import re
import shutil
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from recorder.storage.database import StorageFailure, explained
from recorder.storage.events import NotFound
from recorder.storage.key_rows import read_key_rows
from recorder.storage.private_folders import restrict_folder
from recorder.storage.sqlite_files import connect_to_read
from recorder.store import Store
from recorder.upkeep.backup_files import back_up, has_sound_pages, sweep_scratch_files
from recorder.upkeep.salvaging import BUSY_SECONDS, UNREADABLE
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

EVERY_MINUTES = 10
ROLLING = "auto"
SAVED, REPLACED = "saved", "before-restore"  # These two kinds are never removed.
_STAMP = "%Y%m%d-%H%M%S"
_LATEST_KEPT = 6
# The last backup of each period is kept too, for this many of the periods that have one.
_PERIODS_KEPT = {"%Y%m%d": 7, "%Y%m": 3}
_ROOM_TO_SPARE = 100_000_000  # Bytes. Backups must not be what fills the log's disk.
_DERIVED = ("matches", "seat_cards", "seat_turns", "seat_sets", "projections")
# The large tables, each with a query that changes whenever the table does.
_SUMMARIES = {
    "events": "SELECT position, checksum FROM events ORDER BY position DESC LIMIT 1",
    "photos": "SELECT game, card, digest, changed FROM photos",
}


class Backup(NamedTuple):
    serial: int  # Its place in the order of making, which a wrong clock cannot change.
    made: datetime  # In the laptop's own time, as the file's name has it.
    label: str  # ROLLING, SAVED or REPLACED.
    path: Path
    size: int

    @property
    def is_rolling(self) -> bool:
        return self.label == ROLLING


class Backups:
    def __init__(self, log: Path, folder: Path | None = None) -> None:
        self.folder = folder or log.with_name(f"{log.stem}-backups")
        self.failure: Refusal | None = None  # What went wrong with the latest rolling backup.
        self._stem = log.stem
        self._rolling = threading.Lock()
        # A folder that the user named may have other uses. Then only the backups in it are private.
        with suppress(OSError):
            if all(
                file.name.startswith((f"{log.stem}-", "kifuda-")) for file in self.folder.iterdir()
            ):
                restrict_folder(self.folder)
        restrict_folder(log.with_name(f"{log.stem}-backups"))

    def newest_first(self) -> list[Backup]:
        """Format 2's backups have no serial, and a rolling one has a number for its label."""
        stem = re.escape(self._stem)
        form = re.compile(rf"{stem}-(\d{{8}}-\d{{6}})-(?:(\d+)-)?([\w-]+)\.db", re.ASCII)
        found = []
        for path in self.folder.glob("*.db"):
            try:
                if name := form.fullmatch(path.name):
                    made = datetime.strptime(name[1], _STAMP)
                    serial, label = int(name[2] or 0), ROLLING if name[3].isdecimal() else name[3]
                    found.append(Backup(serial, made, label, path, path.stat().st_size))
            except (OSError, ValueError):  # Removed meanwhile, or not one of ours.
                continue
        return sorted(found, reverse=True)

    def named(self, name: str) -> Path:
        for backup in self.newest_first():
            if backup.path.name == name:
                return backup.path
        raise NotFound("no-such-backup", name=excerpt(name))

    def new_path(self, label: str, moment: datetime | None = None) -> Path:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageFailure("backup-failed", detail=error.strerror) from None
        serial = max((backup.serial for backup in self.newest_first()), default=0) + 1
        return self.folder / f"{self._stem}-{moment or datetime.now():{_STAMP}}-{serial}-{label}.db"

    def roll(self, store: Store, moment: datetime | None = None) -> None:
        """Back up if anything has been stored since the last time, then thin out the old ones."""
        with self._rolling:
            try:
                for folder in (self.folder, store.database.path.parent):
                    sweep_scratch_files(folder)
                with explained():
                    self._roll(store, moment)
                self.failure = None
            except OSError as error:
                self.failure = StorageFailure("backup-failed", detail=error.strerror)
            except Refusal as refusal:
                self.failure = refusal

    def _roll(self, store: Store, moment: datetime | None) -> None:
        log, latest = store.database.path, self._rolling_ones()[:1]
        if store.database.is_in_memory or not (latest or _holds_anything(store)):
            return
        if latest and fingerprint(latest[0].path) == fingerprint(log):
            if self.failure and not is_sound_copy(store, log):
                raise StorageFailure("backup-of-damage")
            return
        target = self.new_path(ROLLING, moment)
        if shutil.disk_usage(self.folder).free < log.stat().st_size + _ROOM_TO_SPARE:
            raise StorageFailure("backup-no-room")
        back_up(store, target)
        if not is_sound_copy(store, target):  # Damaged copies must not push the sound ones out.
            raise StorageFailure("backup-of-damage")
        rolling = self._rolling_ones()
        for path in {each.path for each in rolling} - _worth_keeping(rolling):
            with suppress(OSError):  # Windows keeps one that is being downloaded, until next time.
                path.unlink()

    def _rolling_ones(self) -> list[Backup]:
        return [each for each in self.newest_first() if each.is_rolling]


def is_sound_copy(store: Store, copy: Path) -> bool:
    """Whether a copy of the log has sound pages, and the log has every event and photo.

    It reads no event's checksum, so it is quick enough for a server to ask during play.
    """
    return has_sound_pages(copy) and not (store.event_count.lost() or store.photos.damaged())


def _holds_anything(store: Store) -> bool:
    keys = read_key_rows(store.database.db.conn)
    return bool(store.log.size() or any(keys.values()) or any(store.photos.rows()))


def _worth_keeping(newest_first: Sequence[Backup]) -> set[Path]:
    kept = {backup.path for backup in newest_first[:_LATEST_KEPT]}
    for period, count in _PERIODS_KEPT.items():
        newest: dict[str, Path] = {}
        for backup in newest_first:
            newest.setdefault(backup.made.strftime(period), backup.path)
        kept.update(list(newest.values())[:count])
    return kept


def fingerprint(log: Path) -> bytes | None:
    """A hash of every table that is not derived, or None if the file cannot be read.

    Tables are found by name, so one that is added later counts without being listed here.
    """
    with suppress(*UNREADABLE), closing(connect_to_read(log, BUSY_SECONDS)) as connection:
        hasher = hashlib.blake2b()
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (name,) in sorted(tables):
            if name not in _DERIVED:
                rows = connection.execute(_SUMMARIES.get(name, f'SELECT * FROM "{name}"'))
                hasher.update(repr((name, rows.fetchall())).encode())
        return hasher.digest()
    return None
