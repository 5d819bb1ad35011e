"""The SQLite file: one locked writer, a reader for each thread, and errors put in plain words."""

import re
import secrets
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NoReturn

import sqlite_utils

from recorder.storage.migrations import APPLICATION_ID, MIGRATIONS
from recorder.storage.sqlite_files import (
    WRITE_AHEAD_BYTES,
    checkpoint_if_due,
    connect,
    connect_to,
    connect_to_read,
    write_ahead_file,
)
from schemas.wording.refusals import Refusal

_BUSY_SECONDS = 10.0
_WRITERS_CACHE_KB = 32_000
_OLDEST_SQLITE = (3, 37)  # For STRICT tables.
_OF_SCHEMA = re.compile("^no such (?:table|column)|has no column|values were supplied")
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


def _explain(error: sqlite3.DatabaseError) -> NoReturn:
    if str(error).startswith("Could not decode"):  # Python's own error: it has no code.
        raise StorageFailure("log-damaged", detail="UTF-8") from error
    if _OF_SCHEMA.search(str(error)):  # Our queries fit every log whose schema is sound.
        raise StorageFailure("log-damaged", detail=str(error)) from error
    if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        raise StorageFailure(cause, detail=str(error)) from error
    raise error


@contextmanager
def explained() -> Iterator[None]:
    """Turn SQLite's errors in the block into a `StorageFailure` that names the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        _explain(error)
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema.
        raise StorageFailure("log-damaged", detail="sqlite_master") from error


def _pending_migrations(db: sqlite_utils.Database) -> int:
    """Count the migrations that the file needs. Refuse another program's, or a newer log."""
    with db.atomic():
        (application,) = db.execute("PRAGMA application_id").fetchone()
        has_content = db.execute("SELECT 1 FROM sqlite_master").fetchall()
        if application != APPLICATION_ID and (application or has_content):
            raise StorageFailure("not-a-log")
        try:
            applied = len(MIGRATIONS.applied(db))
        except KeyError as error:
            raise StorageFailure("log-damaged", detail="sqlite_master") from error
        pending = len(MIGRATIONS.pending(db))
    with closing(sqlite_utils.Database(memory=True, execute_plugins=False)) as empty:
        known = len(MIGRATIONS.pending(empty))
    if applied + pending > known:
        raise StorageFailure("log-too-new")
    return pending


class _Reader:
    """A connection that closes when its thread ends.

    Threads cannot be asked: those that a server starts outside Python always claim to be alive.
    """

    def __init__(self, db: sqlite_utils.Database) -> None:
        self.db = db
        self.close = weakref.finalize(self, db.close)
        self.close.atexit = False  # A server's thread may still be reading.


class Database:
    def __init__(
        self, path: Path, busy_seconds: float = _BUSY_SECONDS, in_memory: bool = False
    ) -> None:
        """With `in_memory`, this is a copy of the file, and the file itself is never written."""
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StorageFailure("sqlite-too-old", version=sqlite3.sqlite_version)
        self.path = path
        self._busy_seconds = busy_seconds
        self._write_lock = threading.Lock()
        self._writing_thread: int | None = None
        self._commit_actions: list[Callable[[], object]] = []
        self._thread = threading.local()
        self._readers: weakref.WeakSet[_Reader] = weakref.WeakSet()
        self._write_failure: StorageFailure | None = None
        self.is_in_memory = in_memory
        self._memory_address = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
        if not in_memory:
            self._check_file()
        with explained():
            self._writer = self._connect()
            try:
                if in_memory:
                    with closing(connect_to_read(path, busy_seconds)) as source:
                        source.backup(self._writer.conn)
                self._prepare()
            except BaseException:
                self._writer.close()
                raise

    def _check_file(self) -> None:
        """Create the file if it is missing, and refuse another program's before opening it."""
        path = self.path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It will hold closed lists and private notes.
            in_use = write_ahead_file(path).exists()
        except OSError as error:
            raise StorageFailure("log-unreachable", detail=error.strerror) from error
        with explained():
            if in_use:
                # Just closing a writable connection would merge that file into the main one.
                with closing(self._connect(read_only=True)) as reader:
                    _pending_migrations(reader)

    def _connect(self, read_only: bool = False) -> sqlite_utils.Database:
        if self.is_in_memory:
            connection = connect_to(self._memory_address, self._busy_seconds)
        else:
            connection = connect(self.path, self._busy_seconds, read_only)
        return sqlite_utils.Database(connection, execute_plugins=False)

    def _prepare(self) -> None:
        db = self._writer
        pending = _pending_migrations(db)  # Before anything writes to the file.
        self._enable_wal()
        db.execute("PRAGMA synchronous = FULL")  # Success means that it is on disk.
        db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
        db.execute("PRAGMA wal_autocheckpoint = 0")  # `checkpoint_if_due` takes its place.
        db.execute(f"PRAGMA journal_size_limit = {WRITE_AHEAD_BYTES}")
        # A large import adds to every part of an index. With 2 MB, it reads them back from disk.
        db.execute(f"PRAGMA cache_size = -{_WRITERS_CACHE_KB}")
        if pending:
            with self.transaction():
                MIGRATIONS.apply(db)

    def _enable_wal(self) -> None:
        """Switch to WAL, with retries: if two programs switch at once, SQLite fails one."""
        deadline = time.monotonic() + self._busy_seconds
        while True:
            try:
                return self._writer.enable_wal()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @property
    def writing(self) -> bool:
        return self._writing_thread == threading.get_ident()

    @property
    def db(self) -> sqlite_utils.Database:
        """Give the writing connection inside a transaction, and otherwise this thread's reader."""
        if self.writing:
            return self._writer
        reader: _Reader | None = getattr(self._thread, "reader", None)
        if reader is None:
            reader = self._thread.reader = _Reader(self._connect())
            self._readers.add(reader)
        return reader.db

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement, and give its rows as tuples."""
        with explained():
            return self.db.conn.execute(sql, parameters).fetchall()

    def columns(self, sql: str, parameters: Sequence[object] = ()) -> dict[str, Sequence[Any]]:
        """Give a query's values by column name, or an empty dict if there are no rows."""
        with explained():
            cursor = self.db.conn.execute(sql, parameters)
            names = (each[0] for each in cursor.description)
            return dict(zip(names, zip(*cursor.fetchall(), strict=True), strict=False))

    def records(self, sql: str, parameters: Sequence[object] = ()) -> list[dict[str, Any]]:
        with explained():
            return list(self.db.query(sql, parameters))

    @contextmanager
    def reading_damaged_text(self) -> Iterator[None]:
        """Let bytes that are not UTF-8 through, so that a check can say where they are."""
        connection = self.db.conn
        connection.text_factory = lambda text: text.decode(errors="replace")
        try:
            yield
        finally:
            connection.text_factory = str

    def transaction(self) -> AbstractContextManager[None]:
        """Hold the write lock, and commit the block whole or not at all. Nested ones join in."""
        return nullcontext() if self.writing else self._transaction()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._take_write_lock()
        after_commit: list[Callable[[], object]] = []
        self._commit_actions, self._writing_thread = after_commit, threading.get_ident()
        connection = self._writer.conn
        try:
            # Lock before reading any head, or two scorers can both pass the check.
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                connection.commit()
            except BaseException:
                connection.rollback()
                raise
            checkpoint_if_due(self.path, connection)
        except sqlite3.DatabaseError as error:
            _explain(error)
        finally:
            self._commit_actions, self._writing_thread = [], None
            self._write_lock.release()
        for action in after_commit:
            action()

    def refuse_writes(self, failure: StorageFailure) -> None:
        """Make every later write fail with that error, as a copy in memory would lose it."""
        self._write_failure = failure

    def _take_write_lock(self) -> None:
        if self._write_failure:
            raise StorageFailure.of(self._write_failure.problems)
        if not self._write_lock.acquire(timeout=self._busy_seconds):
            raise StorageFailure("log-locked")

    @contextmanager
    def paused(self) -> Iterator[sqlite3.Connection]:
        """Keep this process's writers waiting, and lend their connection with no transaction."""
        self._take_write_lock()
        try:
            with explained():
                yield self._writer.conn
            checkpoint_if_due(self.path, self._writer.conn)
        finally:
            self._write_lock.release()

    def after_commit(self, action: Callable[[], object]) -> None:
        """Run now, or after the commit if in a transaction: a cache must not outlive a rollback."""
        if self.writing:
            self._commit_actions.append(action)
        else:
            action()

    def close(self) -> None:
        for reader in list(self._readers):
            reader.close()
        self._writer.close()
