"""Folders beside the log, which hold its secrets and so are as private as it is."""

from contextlib import suppress
from pathlib import Path

_OWNER_ONLY = 0o700


def make_private_folder(folder: Path) -> None:
    """Create the folder if it is missing, for its owner alone."""
    folder.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
    restrict_folder(folder)


def restrict_folder(folder: Path) -> None:
    """Shut other users out of the folder, if it exists and its disk has permissions."""
    with suppress(OSError):
        folder.chmod(_OWNER_ONLY)
