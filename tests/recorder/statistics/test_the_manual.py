"""Every filter and analyst's column is documented, and the example query gives true figures."""

import re
from pathlib import Path

import pytest

from recorder import projections
from recorder.statistics.selection import CHOICES, FILTERS
from schemas.games import LEADERS
from tests.recorder.logs import outside
from tests.recorder.statistics.league import LEAGUE, store_sheets

MANUAL = (Path(__file__).resolve().parents[3] / "docs/statistics.md").read_text(encoding="utf-8")


def first_column_after(marker):
    table = re.search(r"(?:^\|.*\n)+", MANUAL[MANUAL.index(marker) :], re.MULTILINE)[0]
    return {name for row in table.splitlines() for name in re.findall("`(.+?)`", row.split("|")[1])}


def described_columns(table):
    """The names that begin the items of a table's list in the docstring of `projections`."""
    _, items, *_ = projections.__doc__.split(f"Table `{table}`")[1].split("\n\n")
    names = re.findall("`(.+?)`", "".join(re.findall("^- (.+?):", items, re.MULTILINE)))
    return {name.replace("KIND", kind) for name in names for kind in LEADERS}


def test_every_filter_and_flag_is_listed():
    assert first_column_after("| Filter |") == set(FILTERS)
    assert first_column_after("| Flag |") == set(CHOICES["is"])


@pytest.mark.parametrize("table", ["matches", "seat_cards", "seat_turns"])
def test_every_column_is_listed(store, table):
    assert described_columns(table) == set(store.database.db[table].columns_dict)


def test_the_query_gives_each_cards_record_when_played(organiser, log_path):
    store_sheets(organiser, LEAGUE)
    with outside(log_path) as connection:
        rows = connection.execute(re.search("```sql(.*?)```", MANUAL, re.DOTALL)[1]).fetchall()
    assert set(rows) == {("金野", "instructor", 1, 1), ("徳光", "instructor", 0, 1)}
