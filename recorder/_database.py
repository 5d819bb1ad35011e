"""The SQLite file: one locked writer, a reader for each thread, and errors put in plain words."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils

from recorder._migrations import APPLICATION_ID, MIGRATIONS
from schemas._messages import Refusal

_BUSY_SECONDS = 10.0
_CAUSES = {
    sqlite3.SQLITE_BUSY: "log-locked",
    sqlite3.SQLITE_LOCKED: "log-locked",
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_READONLY: "log-read-only",
    sqlite3.SQLITE_NOTADB: "not-a-log",
    sqlite3.SQLITE_CORRUPT: "log-damaged",
    sqlite3.SQLITE_CANTOPEN: "log-unreachable",
    sqlite3.SQLITE_PERM: "log-unreachable",
    sqlite3.SQLITE_IOERR: "log-unreachable",
}


class StorageFailure(Refusal):
    """The log could not be read or written. Nothing of the request was stored."""


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise StorageFailure(cause, detail=str(error)) from error


class Database:
    def __init__(self, path: Path, busy_seconds: float = _BUSY_SECONDS) -> None:
        self.path = path
        self._busy_seconds = busy_seconds
        self._write_lock = threading.Lock()
        self._thread = threading.local()
        self._readers: dict[threading.Thread, sqlite_utils.Database] = {}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It will hold the access keys.
        except OSError as error:
            raise StorageFailure("log-unreachable", detail=error.strerror) from error
        with _explained():
            self._writer = self._connect()
            try:
                self._prepare()
            except BaseException:
                self._writer.close()
                raise

    def _connect(self) -> sqlite_utils.Database:
        connection = sqlite3.connect(
            self.path, self._busy_seconds, isolation_level=None, check_same_thread=False
        )
        return sqlite_utils.Database(connection, execute_plugins=False)

    def _prepare(self) -> None:
        """Refuse a file that is not ours to change before anything writes to it."""
        db = self._writer
        with db.atomic():
            (application,) = db.execute("PRAGMA application_id").fetchone()
            if application != APPLICATION_ID and (application or db.table_names()):
                raise StorageFailure("not-a-log")
            applied = len(MIGRATIONS.applied(db))
            pending = len(MIGRATIONS.pending(db))
        with closing(sqlite_utils.Database(memory=True, execute_plugins=False)) as empty:
            known = len(MIGRATIONS.pending(empty))
        if applied + pending > known:
            raise StorageFailure("log-too-new")
        db.enable_wal()
        db.execute("PRAGMA synchronous = FULL")  # Success means that it is on disk.
        db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
        if pending:
            with self.transaction():
                MIGRATIONS.apply(db)

    @property
    def writing(self) -> bool:
        return hasattr(self._thread, "after_commit")

    @property
    def db(self) -> sqlite_utils.Database:
        """The writer inside this thread's transaction; otherwise this thread's reader."""
        if self.writing:
            return self._writer
        thread = threading.current_thread()
        if thread not in self._readers:
            for ended in [other for other in list(self._readers) if not other.is_alive()]:
                if reader := self._readers.pop(ended, None):
                    reader.close()
            self._readers[thread] = self._connect()
        return self._readers[thread]

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with _explained():
            return self.db.execute(sql, parameters).fetchall()

    def records(self, sql: str, parameters: Sequence[object] = ()) -> list[dict[str, Any]]:
        with _explained():
            return list(self.db.query(sql, parameters))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One begun inside another is part of it."""
        if self.writing:
            yield
            return
        if not self._write_lock.acquire(timeout=self._busy_seconds):
            raise StorageFailure("log-locked")
        after_commit: list[Callable[[], object]] = []
        self._thread.after_commit = after_commit
        try:
            with _explained():
                # Lock before reading any head, or two scorers can both pass the check.
                self._writer.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self._writer.commit()
                except BaseException:
                    self._writer.rollback()
                    raise
        finally:
            del self._thread.after_commit
            self._write_lock.release()
        for action in after_commit:
            action()

    def once_stored(self, action: Callable[[], object]) -> None:
        """Run now, or after the commit if in a transaction: a cache must not outlive a rollback."""
        if self.writing:
            self._thread.after_commit.append(action)
        else:
            action()

    def close(self) -> None:
        for db in (*self._readers.values(), self._writer):
            db.close()
        self._readers.clear()
