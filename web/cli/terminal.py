"""What every command shares: its language, the log's path, progress bars and errors."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

import click
import platformdirs

from recorder.archive import Archive
from recorder.exchange.files import read_whole, reading
from recorder.storage.database import StorageFailure, explained
from recorder.upkeep.backups import Backups
from schemas.games import SHAPES
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal
from web.hosting.console import report, worded

_Item = TypeVar("_Item")

db_option = click.option(
    "--db",
    type=click.Path(path_type=Path),
    help="The log. Default: KIFUDA_DB, or kifuda.db in your data folder.",
)
game_argument = click.argument("game", type=click.Choice(list(SHAPES), case_sensitive=False))
files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)


def _picked(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("Write HEADING=COLUMN, such as Title=name.")
    return {heading: column for heading, _, column in (pair.rpartition("=") for pair in pairs)}


column_option = click.option(
    "--column",
    "picked",
    metavar="HEADING=COLUMN",
    multiple=True,
    callback=_picked,
    help="Read the table's HEADING as this column. With no COLUMN, leave it out.",
)


def use_utf8_when_piped() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.isatty():
            stream.reconfigure(errors="replace")
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def tell(code: str, /, **params: object) -> None:
    show(worded(say(code, **params)))


def show(text: str | bytes, end: str = "\n") -> None:
    """To standard output, which may be a file on a full disk."""
    with blaming("kifuda"):
        try:
            click.echo(text if isinstance(text, bytes) else text + end, nl=False)
        except BrokenPipeError:  # As with `| head`. click then ends quietly.
            raise
        except OSError as error:
            sys.stdout = io.StringIO()  # Or Python would try again, noisily, as it exits.
            raise Refusal("output-failed", detail=error.strerror) from None


def on_screen(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """End the command if something inside is refused, naming the file at fault."""
    try:
        yield
    except Refusal as refusal:
        report(source, refusal.problems)
        raise click.exceptions.Exit(1) from None


def path_of(file: str) -> Path | None:
    return None if file == "-" else Path(file)


def content_of(file: str) -> bytes:
    with reading(path_of(file)) as opened_file:
        return read_whole(opened_file)


def log_path(db: Path | None) -> Path:
    before_command = click.get_current_context().find_root().params.get("db")
    named = db or before_command or os.environ.get("KIFUDA_DB")
    path = Path(named) if named else platformdirs.user_data_path("kifuda", False) / "kifuda.db"
    with blaming(path):
        try:
            path = path.expanduser()
            if path.is_dir():
                raise StorageFailure("log-is-folder", example=path / "kifuda.db")
        except (OSError, RuntimeError) as error:  # The latter for `~nobody`.
            detail = getattr(error, "strerror", error)
            raise StorageFailure("log-unreachable", detail=detail) from None
    return path


def backups_of(log: Path) -> Backups:
    named = os.environ.get("KIFUDA_BACKUPS")
    return Backups(log, Path(named).expanduser().absolute() if named else None)


def has_log(path: Path) -> bool:
    """An empty file may become a log, but is not one: a backup that failed looks like that."""
    return path.exists() and path.stat().st_size > 0


@contextmanager
def opened(db: Path | None, must_exist: bool = False) -> Iterator[Archive]:
    path = log_path(db)
    with blaming(path), explained():
        if must_exist and not has_log(path):
            raise StorageFailure("no-log-yet")
        with Archive(path) as archive:
            yield archive


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal. Gives a function of done and total."""
    if not on_screen(sys.stderr):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label))
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def tracked(label: str, items: Iterable[_Item], total: int) -> Iterator[_Item]:
    with progress(label) as reached:
        for done, item in enumerate(items):
            reached(done, total)
            yield item
