"""Commands that read and write sheets and exports."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import click

from recorder.exchange.event_files import event_lines
from recorder.exchange.file_import import DownloadRead, import_file
from recorder.exchange.importing import DOUBLES_MATCH, Correct, Imported
from recorder.exchange.merging import Merged
from recorder.storage.consent import ConsentNeeded
from recorder.storage.database import StorageFailure
from recorder.storage.events import Request
from recorder.store import Store
from replay.editing.sheet_writer import write_sheets
from replay.editing.transcribe import transcribe
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.engine.simulation import simulate
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import ending_of, marked_caption
from replay.narration.replay_json import replay_json
from schemas.notation.sheets import read_sheets
from schemas.text.decoding import decode, unmistakable_parts
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal
from web.cli import terminal
from web.hosting import console
from web.views.steps import steps_csv

_Outcome = Imported | Merged | DownloadRead


@click.command("replay")
@terminal.files_argument
@click.option("--json", "as_json", is_flag=True, help="One JSON object to a line for each match.")
def replay_files(files: tuple[str, ...], as_json: bool) -> None:
    """Replay sheets, without a log. A FILE of - is standard input.

    It narrates each step, and knows only the shipped cards and the sheets' own `card:` lines.
    docs/sheets.md describes the sheets and the JSON.
    """
    for file in files:
        with terminal.blaming(file):
            for match in matches_in(file):
                if as_json:
                    terminal.show(json.dumps(replay_json(match), ensure_ascii=False))
                else:
                    _narrate(match)


def matches_in(file: str) -> Iterator[ReplayedMatch]:
    for sheet in read_sheets(decode(terminal.content_of(file))):
        match, warnings, losses = transcribe(sheet)
        console.report(file, warnings + losses, warning=True)
        yield match


def _narrate(match: ReplayedMatch) -> None:
    players = {seat: excerpt(name) for seat, name in match.header.players.items()}
    terminal.show(" – ".join(players.values()))
    for number, frame in enumerate(match.frames, 1):
        breaches = [f" [! {console.worded(breach, players)}]" for breach in frame.breaches]
        caption = marked_caption(frame, console.language(), players)
        terminal.show(f"{number:4}  {caption}{''.join(breaches)}")
    terminal.show(console.worded(ending_of(match), players) + "\n")


@click.command("import")
@terminal.files_argument
@click.option(
    "--correct", is_flag=True, help="Take a stored match's changed sheet as a correction."
)
@terminal.yes_option
@terminal.db_option
def import_files(files: tuple[str, ...], correct: bool, yes: bool, db: Path | None) -> None:
    """Store sheets, or another log or its export. Each file is stored whole or not at all.

    Another log, its export from `kifuda export --events`, or a player's own download is merged into
    this log. Importing a file again adds nothing. A FILE of - is standard input.
    """
    with terminal.opened(db) as store:
        stored = [_import_file(store, file, correct, yes) for file in files]
    if not all(stored):
        raise click.exceptions.Exit(1)


def _import_file(store: Store, file: str, correct: bool, yes: bool) -> bool:
    try:
        imported = _import_asking(store, file, correct, yes)
    except StorageFailure:
        raise
    except Refusal as refusal:
        console.report(file, refusal.problems)
        if refusal.code not in ("needs-yes", "not-agreed"):  # Those say it themselves.
            console.report(file, [Problem(say("nothing-stored"))])
        return False
    console.report(file, imported.warnings, warning=True)
    if isinstance(imported, Imported) and imported.differing:
        console.report(file, [Problem(say("correct-hint"))])
    skipped = imported.skipped if isinstance(imported, Imported) else ()
    for message in (*(say("import-skipped", id=each) for each in skipped), imported.summary):
        terminal.show(f"{file}: {console.worded(message)}")
    return True


def _import_asking(store: Store, file: str, correct: Correct, yes: bool) -> _Outcome:
    path = terminal.path_of(file)

    def write(request: Request) -> _Outcome:
        with terminal.progress(file) as reached:
            return import_file(store, path, correct, reached, request)

    def offer_to_correct(asked: ConsentNeeded) -> bool:
        nonlocal correct
        doubles = any(problem.message.code == DOUBLES_MATCH for problem in asked.problems)
        if not (terminal.can_ask() and path and path.is_file()):  # A pipe cannot be read again.
            if doubles:
                console.report(file, [Problem(say("correct-hint"))])
            raise Refusal("needs-yes")
        if doubles and terminal.agrees(say("is-it-a-correction")):
            correct = "lookalikes"
            return True
        return False

    return terminal.with_consent(file, yes, write, offer_to_correct)


@click.command()
@click.option("--events", is_flag=True, help="Print the whole log instead, as JSON Lines.")
@click.option("--steps", is_flag=True, help="Print CSV instead, with a row for each step.")
@terminal.db_option
def export(events: bool, steps: bool, db: Path | None) -> None:
    """Print every match as a sheet, in the order in which they were stored.

    The sheets include secrets and void matches.

    --steps leaves void matches out, and holds only what anyone may see. It is UTF-8 with a BOM, and
    puts ' before text that a spreadsheet would take for a formula.

    \b
    The columns of --steps:
      game, match, date  Of the match
      step, turn         The step's number, and its turn. The set-up is turn 0.
      seat, player       Who took the step
      verb               What they did
      card, target       The first two cards in its line; none for `holds`
      line               The step as a sheet has it
      breaches           The codes of the rules that it broke
      winner             Of the match; empty until it is decided
      inferred           1 if the step was worked out, and 0 if it was seen
      at                 Its time in a video, in seconds, if it has one
    """
    if events and steps:
        raise click.UsageError("Give --events or --steps, not both.")
    with terminal.opened(db, must_exist=True) as store:
        if events:
            _print("export", event_lines(store.log), store.log.size())
        elif steps:
            _print("export", steps_csv(store.matches), len(store.matches) + 1)
        else:
            _print("export", unmistakable_parts(write_sheets(store.matches)), len(store.matches))


@click.command("simulate")
@terminal.game_argument
@click.option(
    "--matches", type=click.IntRange(min=0), default=1, show_default=True, help="How many to play."
)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="A seed always gives the same sheets."
)
@click.option(
    "--engine",
    type=click.Choice(list(EFFORTS)),
    is_flag=False,
    flag_value="quick",
    help="Have the engine play, and write the hands down. With no value, the effort is quick.",
)
def simulate_matches(game: str, matches: int, seed: int, engine: str | None) -> None:
    """Print the sheets of matches played by bots."""
    player = EnginePlayer(EFFORTS[engine]) if engine else None
    with terminal.blaming("kifuda simulate"):
        played = simulate(game, matches, Random(f"{game} {seed}"), player=player)
        _print("simulate", write_sheets(played), matches)


def _print(label: str, texts: Iterable[str | bytes], count: int) -> None:
    if not terminal.on_screen(sys.stdout):  # There, the text is its own progress.
        texts = terminal.tracked(label, texts, count)
    for text in texts:
        terminal.show(text, end="")


COMMANDS = (replay_files, import_files, export, simulate_matches)
