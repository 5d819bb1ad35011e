"""Commands that look after the log."""

from pathlib import Path

import click

from recorder.exchange.conflicts import Conflict, conflict_called, list_conflicts, settle
from recorder.upkeep import verifying
from recorder.upkeep.backups import REPLACED
from recorder.upkeep.copies import back_up, has_sound_pages, restore_closed
from schemas.model.events import CHOICES
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal
from web.cli import terminal
from web.hosting import console


@click.command()
@terminal.db_option
def verify(db: Path | None) -> None:
    """Check every event's checksum, and every table against the events."""
    with terminal.opened(db, must_exist=True) as archive:
        count = len(archive.matches)
        faults = verifying.verify(
            archive, lambda matches: terminal.tracked("verify", matches, count)
        )
        if problems := list(map(Problem, faults)):
            raise Refusal.of(problems)
        terminal.tell("log-sound", count=count)


@click.command()
@terminal.db_option
def rebuild(db: Path | None) -> None:
    """Remake every table from the events."""
    with terminal.opened(db, must_exist=True) as archive:
        count = len(archive.matches)
        archive.projections.rebuild(terminal.tracked("rebuild", archive.matches, count))
        archive.event_count.begin_again()
        terminal.tell("rebuilt", count=count)


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@terminal.db_option
def backup(path: Path, db: Path | None) -> None:
    """Copy the log to a new file, safely even while it is being written."""
    with terminal.opened(db, must_exist=True) as archive, terminal.blaming(path):
        back_up(archive, path)
        terminal.tell("backed-up", path=path)
        if not has_sound_pages(path):
            raise Refusal("backup-of-damage")


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@terminal.db_option
def restore(path: Path, db: Path | None) -> None:
    """Put a backup in the log's place. The log as it was is kept among the backups."""
    restore_log(terminal.log_path(db), path)


def restore_log(log: Path, backup: Path) -> None:
    with terminal.blaming(backup):
        aside = terminal.backups_of(log).new_path(REPLACED)
        was_there = restore_closed(log, backup, aside)
    terminal.tell("restored", path=backup)
    if was_there:
        terminal.tell("set-aside", path=aside)


@click.command()
@click.argument("conflict_id", metavar="[ID]", required=False)
@click.option("--keep", type=click.Choice(CHOICES), help="Settle the conflict.")
@terminal.db_option
def conflicts(conflict_id: str | None, keep: str | None, db: Path | None) -> None:
    """List what two logs both changed. With an ID, print the other log's version, or choose."""
    if keep and not conflict_id:
        raise click.UsageError("--keep needs the ID of a conflict.")
    with terminal.opened(db, must_exist=True) as archive:
        if conflict_id and keep:
            settle(archive, conflict_id, keep)
            terminal.tell(f"upkeep.kept-{keep}")
        elif conflict_id:
            terminal.show(conflict_called(archive, conflict_id, console.language()).theirs, end="")
        elif found := list_conflicts(archive, console.language()):
            for each in found:
                _describe(each)
        else:
            terminal.tell("no-conflicts")


def _describe(conflict: Conflict) -> None:
    state = say(f"upkeep.kept-{conflict.kept or 'none'}")
    terminal.show(f"{conflict.id}  {console.worded(conflict.about)}  {console.worded(state)}")
    for versions in conflict.differences():
        for mark, lines in zip("<>", versions, strict=True):
            for line in lines:
                terminal.show(f"  {mark} {excerpt(line)}")


COMMANDS = (verify, rebuild, backup, restore, conflicts)
