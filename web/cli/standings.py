"""`kifuda standings`."""

import json
from fractions import Fraction

import click

from replay.tournaments.standings import Standing, standings
from schemas.files.results import read_results
from schemas.files.spreadsheets import Picked
from schemas.model.tournaments import TIEBREAKERS
from schemas.text.typed import excerpt
from web.cli import terminal
from web.hosting import console


@click.command("standings")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
@click.option(
    "--tiebreaker",
    "tiebreakers",
    type=click.Choice(TIEBREAKERS),
    multiple=True,
    default=TIEBREAKERS[:3],
    show_default=True,
    help="What decides between equal points. Give it once for each, in order.",
)
@terminal.column_option
def standings_of_file(
    file: str, as_json: bool, tiebreakers: tuple[str, ...], picked: Picked
) -> None:
    """Work out Swiss standings from a table of results.

    FILE is CSV or a workbook, with a row for each pairing of each round. A tournament's own
    results.csv has this form:

    \b
      round,player_a,player_b,wins_a,wins_b,draws
      1,Aoi,Haru,2,1,0
      1,Ren,BYE,2,0,0

    An optional column `ending` marks a double-loss. Two names that are nearly the same and never
    share a round count as two players, with a warning. Players who tie on every tiebreaker go by
    name.

    --json prints a list. Each player has rank, player, points, omw, gw and ogw, and oomw if it is a
    tiebreaker. docs/tournaments.md defines the tiebreakers.
    """
    with terminal.blaming(file):
        pairings, warnings = read_results(terminal.content_of(file), picked)
    console.report(file, warnings, warning=True)
    table = standings(pairings, tiebreakers)
    rates = list(dict.fromkeys((*TIEBREAKERS[:3], *tiebreakers)))
    if as_json:
        keys = ("rank", "player", "points", *rates)
        rows = [{key: getattr(standing, key) for key in keys} for standing in table]
        terminal.show(json.dumps(rows, ensure_ascii=False, default=Fraction.__float__))
    else:
        heading = f"rank  points{''.join(f'{rate.upper():>8}' for rate in rates)}  player"
        terminal.show("\n".join([heading, *(_row(standing, rates) for standing in table)]))


def _row(standing: Standing, rates: list[str]) -> str:
    shown = "".join(f"{float(getattr(standing, rate)):8.2%}" for rate in rates)
    return f"{standing.rank:4}  {standing.points:6}{shown}  {excerpt(standing.player)}"


COMMANDS = (standings_of_file,)
