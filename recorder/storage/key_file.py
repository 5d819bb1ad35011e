"""The file beside a log that holds its keys in plain text: the organiser's, and scorers' links.

The log holds only hashes, so a backup or a copy of it signs nobody in.
"""

import hashlib
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from recorder.storage.database import StorageFailure


def digest_of(secret: str) -> str:
    """The hash that the log keeps. A key has 144 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def key_file_of(log: Path) -> Path:
    return log.with_name(f"{log.name}.keys")


class _Read(NamedTuple):
    version: object  # The file's inode, time and size when it was read.
    keys: Mapping[str, str]


class KeyFile:
    """Keys by their ids. Another process may replace the file at any time."""

    def __init__(self, log: Path) -> None:
        self._path = key_file_of(log)
        self._known = _Read(None, {})

    def read(self) -> Mapping[str, str]:
        try:
            status = self._path.stat()
            version = status.st_ino, status.st_mtime_ns, status.st_size
            if version != self._known.version:
                self._known = _Read(version, dict(json.loads(self._path.read_bytes())))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, TypeError) as error:
            raise StorageFailure("key-file-unreadable", path=self._path) from error
        return self._known.keys

    def add(self, keys: Mapping[str, str]) -> None:
        """Call this under the log's write lock, so that no other process's key is lost."""
        content = json.dumps({**self.read(), **keys}, indent=1)
        try:
            # A temporary file is readable by its owner alone, and keeps that mode when renamed.
            handle, partial = tempfile.mkstemp(".partial", "kifuda-", self._path.parent)
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            Path(partial).replace(self._path)
        except OSError as error:
            raise StorageFailure("log-unreachable", detail=error.strerror) from error
