"""The tables that follow from steps which leave no choice."""

from replay.rules.game import Table
from replay.rules.lawful import forced_step
from replay.rules.reducer import UNSTORED, apply
from schemas.wording.refusals import Refusal

_LOOK_AHEAD = 12  # The most forced steps to look past. Only users' scripts can chain more.


def tables_ahead(table: Table) -> list[Table]:
    """A table, and the table after each of the forced steps that follow it."""
    tables = [table]
    while len(tables) < _LOOK_AHEAD and (forced := forced_step(tables[-1])):
        try:
            tables.append(apply(tables[-1], forced, UNSTORED + len(tables)).table)
        except Refusal:  # Scripts that never end: the scorer must skip or adjust.
            break
    return tables
