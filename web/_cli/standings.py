"""`kifuda standings`."""

import json
from fractions import Fraction

import click

from replay._tournaments.standings import Standing, standings
from schemas._results_tables import read_results
from schemas._text import excerpt
from web._cli import terminal

_KEYS = ("rank", "player", "points", "omw", "gw", "ogw")


@click.command("standings")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
def standings_of_file(file: str, as_json: bool) -> None:
    """Work out Swiss standings from a table of results."""
    with terminal.blaming(file):
        pairings, warnings = read_results(terminal.content_of(file))
    terminal.report(file, warnings, warning=True)
    table = standings(pairings)
    if as_json:
        rows = [{key: getattr(standing, key) for key in _KEYS} for standing in table]
        terminal.show(json.dumps(rows, ensure_ascii=False, default=Fraction.__float__))
    else:
        terminal.show(
            "\n".join(["rank  points     OMW      GW     OGW  player", *map(_row, table)])
        )


def _row(standing: Standing) -> str:
    rank, player, points, *rates = (getattr(standing, key) for key in _KEYS)
    shown = "".join(f"{float(rate):8.2%}" for rate in rates)
    return f"{rank:4}  {points:6}{shown}  {excerpt(player)}"


COMMANDS = (standings_of_file,)
