"""docs/statistics.md names every filter and column, and its query gives the site's figures."""

import re
from pathlib import Path

import pytest

from recorder.statistics.selection import CHOICES, FILTERS
from tests.recorder.logs import outside
from tests.recorder.statistics.league import LEAGUE, store_sheets

MANUAL = (Path(__file__).resolve().parents[3] / "docs/statistics.md").read_text(encoding="utf-8")


def first_column_after(marker):
    table = re.search(r"(?:^\|.*\n)+", MANUAL[MANUAL.index(marker) :], re.MULTILINE)[0]
    return {name for row in table.splitlines() for name in re.findall("`(.+?)`", row.split("|")[1])}


def test_every_filter_and_flag_is_listed():
    assert first_column_after("| Filter |") == set(FILTERS)
    assert first_column_after("| Flag |") == set(CHOICES["is"])


@pytest.mark.parametrize("table", ["matches", "seat_cards", "seat_turns"])
def test_every_column_is_listed(store, table):
    assert first_column_after(f"### `{table}`") == set(store.database.db[table].columns_dict)


def test_the_query_gives_each_cards_record_when_played(organiser, log_path):
    store_sheets(organiser, LEAGUE)
    with outside(log_path) as connection:
        rows = connection.execute(re.search("```sql(.*?)```", MANUAL, re.DOTALL)[1]).fetchall()
    assert set(rows) == {("金野", "instructor", 1, 1), ("徳光", "instructor", 0, 1)}
