"""Connections to a log's file, and checkpoints of its write-ahead file."""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

WRITE_AHEAD_BYTES = 4_000_000  # A write-ahead file is checkpointed once it is larger than this.
_VFS_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def write_ahead_file(path: Path) -> Path:
    """Where SQLite keeps the latest commits until the last connection closes."""
    return Path(f"{path}-wal")


def _write_ahead_size(path: Path) -> int:
    with suppress(OSError):
        return write_ahead_file(path).stat().st_size
    return 0


def _address(path: Path, query: str) -> str:
    # The whole path is escaped: SQLite would read a Windows share's name as a host.
    return f"file:{quote(bytes(path), safe='')}?{query}"


def connect_to(address: str, busy_seconds: float) -> sqlite3.Connection:
    """A connection to an SQLite URI, in autocommit mode, that any thread may use."""
    return sqlite3.connect(
        address, busy_seconds, isolation_level=None, check_same_thread=False, uri=True
    )


def connect(path: Path, busy_seconds: float, read_only: bool = False) -> sqlite3.Connection:
    """A connection to a file that exists."""
    return connect_to(_address(path, "mode=ro" if read_only else "mode=rw"), busy_seconds)


def connect_to_read(path: Path, busy_seconds: float) -> sqlite3.Connection:
    """A read-only connection that also works on a read-only or a full disk.

    To read a log, SQLite normally creates a shared index beside it. Where it cannot, no other
    program has the log open either, so the file is read without locks and without that index.
    """
    connection = connect(path, busy_seconds, read_only=True)
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        connection.close()
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        way = f"vfs={_VFS_WITHOUT_LOCKS}" if _write_ahead_size(path) else "immutable=1"
        connection = connect_to(_address(path, f"mode=ro&{way}"), busy_seconds)
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the index in memory.
    return connection


def checkpoint_if_due(path: Path, writer: sqlite3.Connection) -> None:
    """Move the write-ahead file's commits into the log, while no process can write.

    SQLite before 3.51.3 can lose a commit that overlaps another connection's checkpoint, so
    automatic checkpoints are off. Its own FULL mode would not do: that goes ahead without the
    write lock when the lock is busy. If the lock is busy here, its holder checkpoints next.
    """
    if _write_ahead_size(path) > WRITE_AHEAD_BYTES:
        # The commit is already safe in the write-ahead file, so a failure here loses nothing.
        with suppress(sqlite3.Error), closing(connect(path, 0)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            writer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
