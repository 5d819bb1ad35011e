"""What every command shares: its language, the log's path, questions, progress and errors."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

import click
import platformdirs

from recorder.exchange.files import read_whole, reading
from recorder.storage.consent import Consent, ConsentNeeded
from recorder.storage.database import StorageFailure, explained
from recorder.storage.events import Request
from recorder.store import Store
from recorder.upkeep.backups import Backups
from schemas.games import SPECS
from schemas.text.spelling import fold
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal
from web.hosting.console import report, worded

_Item = TypeVar("_Item")
_YES = {fold(word) for word in ("y", "yes", "はい")}

db_option = click.option(
    "--db",
    type=click.Path(path_type=Path),
    help="The log. Default: KIFUDA_DB, or kifuda.db in your data folder.",
)
yes_option = click.option(
    "--yes", is_flag=True, help="Go ahead without asking, whatever is overwritten or doubled."
)
game_argument = click.argument("game", type=click.Choice(list(SPECS), case_sensitive=False))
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


def can_ask() -> bool:
    """Whether a person is at the terminal, to see a question and to answer it."""
    return on_screen(sys.stdin) and on_screen(sys.stderr)


def agrees(question: Message) -> bool:
    """Ask a yes-or-no question. Anything but a yes is a no, and an IME may be on."""
    answer = click.prompt(f"{worded(question)} [y/N]", default="", show_default=False, err=True)
    return fold(answer) in _YES


class _ConsentToAnything(Consent):
    """What `--yes` gives: the consequences are gathered, and none of them stops the write."""

    def check(self) -> None:
        pass


def with_consent(
    source: object,
    yes: bool,
    write: Callable[[Request], _Item],
    offer_another_way: Callable[[ConsentNeeded], bool] = lambda asked: False,
) -> _Item:
    """Run a write, and ask first if it passes any consequence to `Request.warn`.

    The write is rolled back while the question is open, so it must be safe to call again.
    A no, or having no terminal to ask on, raises `Refusal`. `source` begins each printed line.
    `offer_another_way` may put its own question first, and returns True if it changed `write`.
    """
    if yes:
        consent = _ConsentToAnything("")
        done = write(Request(consent=consent))
        report(source, map(Problem, consent.consequences), warning=True)
        return done
    accepted = ""
    while True:
        try:
            return write(Request(consent=Consent(accepted)))
        except ConsentNeeded as asked:
            report(source, asked.problems[1:])
            if not offer_another_way(asked):
                _ask_to_go_ahead()
                accepted = str(asked.details["confirm"])


def confirm(source: object, yes: bool, *consequences: Message) -> None:
    """Ask before a change that cannot be rolled back, such as replacing a file or a key."""

    def warn(request: Request) -> None:
        request.warn(consequences)
        assert request.consent
        request.consent.check()

    with_consent(source, yes, warn)


def _ask_to_go_ahead() -> None:
    if not can_ask():
        raise Refusal("needs-yes")
    if not agrees(say("go-ahead")):
        raise Refusal("not-agreed")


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
def opened(db: Path | None, must_exist: bool = False) -> Iterator[Store]:
    path = log_path(db)
    with blaming(path), explained():
        if must_exist and not has_log(path):
            raise StorageFailure("no-log-yet")
        with Store(path) as store:
            yield store


@contextmanager
def progress(label: str) -> Iterator[Callable[[float, int], None]]:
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
