"""`kifuda stats`."""

import json
from pathlib import Path

import click

from recorder.statistics.basis import basis
from recorder.statistics.figures import Figure
from recorder.statistics.of_cards import cards_figures
from recorder.statistics.of_game import game_figures
from recorder.statistics.of_players import players_figures
from recorder.statistics.report import statistics_json
from recorder.statistics.selection import FILTERS, check_terms
from schemas.games import LEADERS, SPECS
from schemas.wording.messages import say
from web.cli import terminal
from web.hosting import console
from web.views.figures import as_text

_PRINTED = ("first", "archetype", *LEADERS, "endings", "leaderboard", "cards")


@click.command()
@terminal.game_argument
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--only", metavar="KEY=VALUE", multiple=True, help=f"A filter: {', '.join(FILTERS)}.")
@terminal.db_option
def stats(game: str, as_json: bool, only: tuple[str, ...], db: Path | None) -> None:
    """Print a game's statistics.

    Give --only once for each term of the filter. docs/statistics.md says what each key selects.

    \b
    --json prints one object:
      matches       How many count
      first_player  The rate of the seats that went first
      players       Each has name, wins, losses, draws, id, and a rating of
                    {"mu", "sigma"} or null.
      cards         Each has name, kind, and the rates in_deck, played and
                    opening_hand.

    A rate is {"wins", "games", "low", "high"}. `games` counts results, of which a match gives one
    for each seat. `low` and `high` are the 95% Wilson interval, which is 0 to 1 if there is no
    result.
    """
    spec = SPECS[game]
    terms = (("game", game), *((key, value) for key, _, value in (t.partition("=") for t in only)))
    with terminal.blaming("--only"):
        check_terms(terms)
    with terminal.opened(db, must_exist=True) as store, store.selecting(terms) as chosen:
        if as_json:
            terminal.show(json.dumps(statistics_json(chosen, game), ensure_ascii=False))
            return
        for cell in basis(chosen, _PRINTED):
            terminal.show(_plain(cell.value))
        figures = game_figures(spec) | players_figures(spec) | cards_figures(spec)
        for name in (name for name in _PRINTED if name in figures):
            if (figure := figures[name](chosen)).rows:
                terminal.show(
                    f"\n{console.worded(say(f'figure.{name}'))}\n{_tabulated(figure)}", end=""
                )


def _plain(value: object) -> str:
    """A name must not reach the terminal as an escape sequence."""
    return "".join(c if c.isprintable() else " " for c in as_text(value, console.language()))


def _tabulated(figure: Figure) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for column in figure.columns:
        table.add_column(Text(_plain(column)), overflow="fold")
    for row in figure.rows:
        table.add_row(*(Text(_plain(cell.value)) for cell in row))
    console = Console()
    console.width = console.width if console.is_terminal else 250
    with console.capture() as captured:
        console.print(table)
    return captured.get()


COMMANDS = (stats,)
