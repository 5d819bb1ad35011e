"""The lawful ways from a table to a wanted one, within the present turn."""

from replay.catching_up.distance import Distance
from replay.catching_up.search import TurnSearch, WayNode
from replay.catching_up.wanted import Wanted
from replay.rules.game import Table

BUDGET = 6_000  # The tables that one search may try.
_MOST_WAYS = 5


def ways_to(table: Table, wanted: Wanted, budget: int = BUDGET) -> list[list[str]]:
    """The lines of each way that is found, the likeliest first. A way may end the turn."""
    if table.result or not table.active:
        return [[]] if wanted.fits(table) else []
    turns = [turn for turn in (table.turn, table.turn + 1) if wanted.turn in (None, turn)]
    found: list[WayNode] = []
    for turn in (turn for turn in turns if wanted.may_be_in(table, turn)):
        distance = Distance(table, wanted._replace(turn=turn), turn, is_exact=True)
        search = TurnSearch([WayNode(table)], distance, lambda seat, card: True)
        search.run(budget // len(turns))
        found += search.ways()
    found.sort(key=WayNode.unlikeliness)
    return [node.lines() for node in found[:_MOST_WAYS]]
