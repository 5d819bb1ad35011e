"""Commands that look after the log."""

from pathlib import Path

import click

from recorder import _upkeep
from schemas._messages import Problem, Refusal
from web._cli import terminal


@click.command()
@terminal.db_option
def verify(db: Path | None) -> None:
    """Check every event's checksum, and every table against the events."""
    with terminal.opened(db, must_exist=True) as archive:
        if faults := [Problem(fault) for fault in _upkeep.verify(archive)]:
            raise Refusal.of(faults)
        terminal.tell("log-sound", count=len(archive.matches))


@click.command()
@terminal.db_option
def rebuild(db: Path | None) -> None:
    """Remake every table from the events."""
    with terminal.opened(db, must_exist=True) as archive:
        count = len(archive.matches)
        archive.projections.rebuild(terminal.tracked("rebuild", archive.matches, count))
        terminal.tell("rebuilt", count=count)


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@terminal.db_option
def backup(path: Path, db: Path | None) -> None:
    """Copy the log to a new file, safely even while it is being written."""
    with terminal.opened(db, must_exist=True) as archive, terminal.blaming(path):
        _upkeep.back_up(archive, path)
        terminal.tell("backed-up", path=path)


COMMANDS = (verify, rebuild, backup)
