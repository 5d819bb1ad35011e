"""Commands that look after the log."""

from pathlib import Path

import click

from recorder.exchange.conflicts import Conflict, conflict_called, list_conflicts, settle
from recorder.reviews.kept import KeptReviews
from recorder.upkeep import verifying
from recorder.upkeep.backup_files import back_up, restore_closed
from recorder.upkeep.backups import REPLACED, is_sound_copy
from schemas.model.events import CHOICES
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal
from web.cli import terminal
from web.hosting import console


@click.command()
@click.option("--accept-loss", is_flag=True, help="Go on without the events that were lost.")
@terminal.db_option
def verify(accept_loss: bool, db: Path | None) -> None:
    """Check every event and photo, and every table against the events.

    The exit status is 1 if anything is damaged, lost or out of date. Damaged reviews are discarded,
    and made again when they are next asked for.
    """
    with terminal.opened(db, must_exist=True) as store:
        if accept_loss and verifying.losses(store):
            verifying.accept_loss(store)
            terminal.tell("upkeep.loss-accepted")
        if reviews := KeptReviews(store.database.path).remove_damaged():
            terminal.tell("reviews-damaged", count=reviews)
        count = len(store.matches)
        faults = verifying.verify(store, lambda matches: terminal.tracked("verify", matches, count))
        if problems := list(map(Problem, faults)):
            raise Refusal.of(problems)
        terminal.tell("log-sound", count=count)


@click.command()
@terminal.db_option
def rebuild(db: Path | None) -> None:
    """Remake the tables that are derived from the events."""
    with terminal.opened(db, must_exist=True) as store:
        count = len(store.matches)
        store.projections.rebuild(terminal.tracked("rebuild", store.matches, count))
        terminal.tell("rebuilt", count=count)
        console.report(store.database.path, map(Problem, verifying.losses(store)), warning=True)


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@terminal.db_option
def backup(path: Path, db: Path | None) -> None:
    """Copy the log to a new file, safely even while it is being written."""
    with terminal.opened(db, must_exist=True) as store, terminal.blaming(path):
        back_up(store, path)
        terminal.tell("backed-up", path=path)
        if not is_sound_copy(store, path):
            raise Refusal("backup-of-damage")


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@terminal.yes_option
@terminal.db_option
def restore(path: Path, yes: bool, db: Path | None) -> None:
    """Put a backup in the log's place. The log as it was is kept among the backups.

    Stop the server first. The backup's events are checked, and a damaged backup changes nothing.
    """
    log = terminal.log_path(db)
    # Nothing is lost, so a script that has nobody to ask goes ahead.
    if terminal.has_log(log) and terminal.can_ask():
        with terminal.blaming(path):
            terminal.confirm(path, yes, say("ask-restore", log=log))
    restore_log(log, path)


def restore_log(log: Path, backup: Path) -> None:
    with terminal.blaming(backup):
        aside = terminal.backups_of(log).new_path(REPLACED)
        was_there = restore_closed(log, backup, aside)
    terminal.tell("restored", path=backup)
    if was_there:
        terminal.tell("set-aside", path=aside)


@click.command()
@click.argument("conflict_id", metavar="[ID]", required=False)
@click.option(
    "--keep",
    type=click.Choice(CHOICES),
    help="Settle the conflict: keep this log's version, take the other log's, or keep"
    " both as separate matches.",
)
@terminal.db_option
def conflicts(conflict_id: str | None, keep: str | None, db: Path | None) -> None:
    """List what two logs both changed. With an ID, print the other log's version, or choose."""
    if keep and not conflict_id:
        raise click.UsageError("--keep needs the ID of a conflict.")
    with terminal.opened(db, must_exist=True) as store:
        if conflict_id and keep:
            warnings = settle(store, conflict_id, keep)
            console.report(conflict_id, map(Problem, warnings), warning=True)
            terminal.tell(f"upkeep.kept-{keep}")
        elif conflict_id:
            terminal.show(conflict_called(store, conflict_id, console.language()).theirs, end="")
        elif found := list_conflicts(store, console.language()):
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
