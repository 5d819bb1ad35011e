"""The command that has the engine review sheets."""

import json

import click

from replay.analysis.review import review_of
from replay.engine.advice import EFFORTS
from replay.narration.review_text import review_text
from schemas.text.typed import excerpt
from web.cli import terminal
from web.cli.sheets import matches_in
from web.hosting import console


@click.command()
@terminal.files_argument
@click.option("--json", "as_json", is_flag=True, help="One JSON object to a line for each match.")
@click.option(
    "--effort",
    type=click.Choice(list(EFFORTS)),
    default="full",
    show_default=True,
    help="How far the engine searches.",
)
def review(files: tuple[str, ...], as_json: bool, effort: str) -> None:
    """Say what each player should have done, without a log.

    Each FILE holds sheets. A FILE of - is standard input. The JSON is that of GET
    /api/matches/ID/review, whose keys /api/openapi.json describes.
    """
    for file in files:
        with terminal.blaming(file):
            for match in matches_in(file):
                players = {seat: excerpt(name) for seat, name in match.header.players.items()}
                with terminal.progress(title := " – ".join(players.values())) as reached:
                    found = review_of(
                        match, EFFORTS[effort], on_progress=lambda done: reached(done, 1)
                    )
                if as_json:
                    terminal.show(json.dumps(found, ensure_ascii=False))
                else:
                    text = review_text(found, match, players, console.language())
                    terminal.show(f"{title}\n\n{text}\n")


COMMANDS = (review,)
