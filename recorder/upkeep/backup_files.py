"""Copies of a log: making one while it is in use, and putting one back."""

import os
import secrets
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from recorder.storage.database import StorageFailure, explained
from recorder.storage.key_file import key_file_of
from recorder.storage.key_rows import merge_key_rows
from recorder.storage.sqlite_files import connect, connect_to_read, write_ahead_file
from recorder.store import Store
from recorder.upkeep.salvaging import BUSY_SECONDS, UNREADABLE, salvaged_keys, salvaged_photos
from recorder.upkeep.verifying import damage
from schemas.wording.refusals import Problem, Refusal

_SQLITE_MARK = b"SQLite format 3\0"
_JOURNAL_MODE = slice(18, 20)  # In the file's header: 2 for write-ahead, and 1 for rollback.
_ABANDONED_SECONDS = 24 * 3600


def is_database(beginning: bytes) -> bool:
    return beginning.startswith(_SQLITE_MARK)


@contextmanager
def failing_as(code: str) -> Iterator[None]:
    try:
        yield
    except (OSError, *UNREADABLE) as error:
        raise StorageFailure(code, detail=getattr(error, "strerror", error)) from error


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Readable by its owner alone, as a log is."""
    handle, name = tempfile.mkstemp(".partial", "kifuda-", folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        _remove_log(Path(name))


def sweep_scratch_files(folder: Path) -> None:
    """A process that is killed leaves its own behind, each as large as the log."""
    for file in folder.glob(f"kifuda-{'?' * 8}.partial*"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _ABANDONED_SECONDS:
                file.unlink()


def _companions(log: Path) -> tuple[Path, Path]:
    return write_ahead_file(log), Path(f"{log}-shm")


def _remove_log(log: Path) -> None:
    for file in (log, *_companions(log), key_file_of(log)):
        with suppress(OSError):  # Windows keeps a file that is open. It is swept up later.
            file.unlink()


def _put_in_place(partial: Path, target: Path) -> None:
    """On disk before it is renamed, or a power cut could leave the name on an empty file."""
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, that stops at the drive's cache.
            import fcntl

            with suppress(OSError):  # A network share has no such call.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    partial.replace(target)


def _rows_if_readable(log: Path, sql: str) -> list[tuple[object, ...]]:
    with suppress(*UNREADABLE), closing(connect_to_read(log, BUSY_SECONDS)) as connection:
        return connection.execute(sql).fetchall()
    return []


def has_sound_pages(log: Path) -> bool:
    """Quick enough for a server to ask during play, since it reads no checksums."""
    return _rows_if_readable(log, "PRAGMA quick_check(1)") == [("ok",)]


def _copy(source: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it opens from a read-only drive.


def back_up(store: Store, target: Path) -> None:
    """The copy appears under its name only once it is whole."""
    with failing_as("backup-failed"):
        if target.is_dir():
            raise Refusal("backup-is-folder", example=target / "kifuda-backup.db")
        # SQLite would apply another log's leftover commits to the copy.
        if target.exists() or write_ahead_file(target).exists():
            raise Refusal("backup-exists")
        with scratch_file(target.parent) as partial:
            _copy(store.database.db.conn, partial)
            _put_in_place(partial, target)


def backup_in_memory(store: Store) -> bytes:
    """The content of a backup, for when no disk here will take one."""
    with failing_as("backup-failed"):
        content = bytearray(store.database.db.conn.serialize())
    content[_JOURNAL_MODE] = b"\x01\x01"
    return bytes(content)


@contextmanager
def working_copy(log: Path, folder: Path) -> Iterator[Path]:
    """Opening a log may upgrade it, so someone else's is only ever opened as a copy."""
    with failing_as("copy-failed"), scratch_file(folder) as copy:
        if write_ahead_file(log).exists():
            with closing(connect_to_read(log, BUSY_SECONDS)) as source:
                _copy(source, copy)
        else:
            shutil.copyfile(log, copy)
        yield copy


@contextmanager
def _sound_copy(backup: Path, log: Path) -> Iterator[Path]:
    with working_copy(backup, log.parent) as copy:
        try:
            with copy.open("rb") as file:
                if not is_database(file.read(len(_SQLITE_MARK))):
                    raise StorageFailure("not-a-log")
            with explained(), Store(copy) as restored:
                if faults := damage(restored):
                    raise StorageFailure.of(map(Problem, faults[:1]))
                _carry_over(log, restored)
                restored.pairings.settle_all()
                # By this, every process that has the log open finds that it was replaced.
                restored.database.db.execute(f"PRAGMA user_version = {secrets.randbits(31)}")
        except StorageFailure as failure:  # It is the given file that is at fault, not the log.
            if failure.code not in ("not-a-log", "log-damaged") and "event-" not in failure.code:
                raise
            cause = "backup-not-a-log" if failure.code == "not-a-log" else "backup-damaged"
            raise Refusal(cause) from failure
        yield copy


def can_restore(backup: Path, log: Path) -> bool:
    with suppress(Refusal), _sound_copy(backup, log):
        return True
    return False


def _carry_over(log: Path, restored: Store) -> None:
    """Keys made since the backup go on working, and keys revoked on either side stay revoked."""
    merge_key_rows(restored.database, salvaged_keys(log))
    if restored.photos.damaged():
        for photo in salvaged_photos(log):
            if photo.is_sound:
                restored.photos.mend(photo)


def restore_open(store: Store, backup: Path, aside: Path) -> None:
    """For the one process that has the log open. The log as it was is kept at `aside`."""
    path = store.database.path

    def set_aside(status: int, *_: int) -> None:
        """After the first page: the file is locked by then, so no other process can slip in."""
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StorageFailure("log-locked")
        if not aside.exists():
            back_up(store, aside)

    with _sound_copy(backup, path) as copy:
        if not _has_schema(path):
            raise StorageFailure("restore-needs-restart")
        with store.database.paused() as log, closing(connect(copy, BUSY_SECONDS)) as source:
            source.backup(log, pages=1, progress=set_aside)
            store.reread()


def _has_schema(log: Path) -> bool:
    """Without one, SQLite can neither copy a file nor copy into it."""
    return bool(_rows_if_readable(log, "SELECT 1 FROM sqlite_master"))


def restore_closed(log: Path, backup: Path, aside: Path) -> bool:
    """The log may be missing, or too damaged to open. Tells whether there was one to set aside."""
    with failing_as("copy-failed"):
        log.parent.mkdir(parents=True, exist_ok=True)
        if is_in_use(log):
            raise StorageFailure("log-in-use")
        with _sound_copy(backup, log) as copy:
            if was_there := log.exists():
                for file, kept in ((log, aside), (write_ahead_file(log), write_ahead_file(aside))):
                    if file.exists():
                        with scratch_file(aside.parent) as partial:
                            _put_in_place(shutil.copyfile(file, partial), kept)
            for file in _companions(log):
                file.unlink(missing_ok=True)
            _put_in_place(copy, log)
    return was_there


def is_in_use(log: Path) -> bool:
    """Every open connection to a log holds a shared lock on it."""
    try:
        with closing(connect(log, 0)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except UNREADABLE as error:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return False
