"""The folder of a log's backups, and the rolling ones that a server keeps in it."""

import re
import shutil
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from recorder.archive import Archive
from recorder.storage.database import StorageFailure
from recorder.storage.events import NotFound
from recorder.upkeep.copies import back_up, has_sound_pages, sweep_scratch_files
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

EVERY_MINUTES = 10
SAVED, REPLACED = "saved", "before-restore"  # These two kinds are never removed.
_STAMP = "%Y%m%d-%H%M%S"
# The newest backup of each period is kept, for this many of the periods that have one.
_KEPT = {_STAMP: 6, "%Y%m%d": 7, "%Y%m": 3}
_ROOM_TO_SPARE = 100_000_000  # Bytes. Backups must not be what fills the log's disk.


class Backup(NamedTuple):
    made: datetime  # In the laptop's own time, as the file's name has it.
    label: str  # SAVED, REPLACED, or for a rolling backup its number of events.
    path: Path
    size: int

    @property
    def is_rolling(self) -> bool:
        return self.label.isdecimal()


class Backups:
    def __init__(self, log: Path, folder: Path | None = None) -> None:
        self.folder = folder or log.with_name(f"{log.stem}-backups")
        self.failure: Refusal | None = None  # What went wrong with the latest rolling backup.
        self._stem = log.stem
        self._rolling = threading.Lock()

    def newest_first(self) -> list[Backup]:
        form = re.compile(rf"{re.escape(self._stem)}-(\d{{8}}-\d{{6}})-([\w-]+)\.db", re.ASCII)
        found = []
        for path in self.folder.glob("*.db"):
            try:
                if name := form.fullmatch(path.name):
                    made = datetime.strptime(name[1], _STAMP)
                    found.append(Backup(made, name[2], path, path.stat().st_size))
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
        moment = (moment or datetime.now()).replace(microsecond=0)
        taken = {backup.made for backup in self.newest_first()}
        while moment in taken:
            moment += timedelta(seconds=1)
        return self.folder / f"{self._stem}-{moment:{_STAMP}}-{label}.db"

    def roll(self, archive: Archive, moment: datetime | None = None) -> None:
        """Back up if anything has been stored since the last time, then thin out the old ones."""
        with self._rolling:
            try:
                for folder in (self.folder, archive.database.path.parent):
                    sweep_scratch_files(folder)
                self._roll(archive, moment)
                self.failure = None
            except OSError as error:
                self.failure = StorageFailure("backup-failed", detail=error.strerror)
            except Refusal as refusal:
                self.failure = refusal

    def _roll(self, archive: Archive, moment: datetime | None) -> None:
        earlier, events = (
            [each for each in self.newest_first() if each.is_rolling],
            archive.log.size(),
        )
        if not events:
            return
        if earlier and earlier[0].label == str(events):
            if self.failure and not has_sound_pages(archive.database.path):
                raise StorageFailure("backup-of-damage")
            return
        target = self.new_path(str(events), moment)
        needed = archive.database.path.stat().st_size + _ROOM_TO_SPARE
        if shutil.disk_usage(self.folder).free < needed:
            raise StorageFailure("backup-no-room")
        back_up(archive, target)
        if not has_sound_pages(target):  # Damaged copies must not push the sound ones out.
            raise StorageFailure("backup-of-damage")
        rolling = [each for each in self.newest_first() if each.is_rolling]
        # The new one stays even if the clock has been set back.
        for path in {each.path for each in rolling} - _worth_keeping(rolling) - {target}:
            with suppress(OSError):  # Windows keeps one that is being downloaded, until next time.
                path.unlink()


def _worth_keeping(newest_first: Sequence[Backup]) -> set[Path]:
    kept: set[Path] = set()
    for period, count in _KEPT.items():
        newest: dict[str, Path] = {}
        for backup in newest_first:
            newest.setdefault(backup.made.strftime(period), backup.path)
        kept.update(list(newest.values())[:count])
    return kept
