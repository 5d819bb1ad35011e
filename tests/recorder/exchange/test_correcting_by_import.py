"""A changed sheet, taken as a correction, gives the match that it would have given if new."""

from random import Random

import pytest

from recorder.exchange.importing import import_sheets
from recorder.store import Store
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas.validation.events import check_payload
from tests.recorder.logs import OPENING, events_in, exported
from tests.sheets import essence, match_of, sheet

# What follows `id:`, before and after. Each pair is tried both ways.
VERSIONS = {
    "an early step": (OPENING, OPENING.replace("A skill", "A academic")),
    "more steps": (OPENING, f"{OPENING}\nB play 徳光\nB concede"),
    "every step": ("", OPENING),
    "a step's note": (OPENING, OPENING.replace("A skill 金野", "A skill 金野 # bold")),
    "a breach": ("A play 金野", "A play 金野\nA play 徳光 !"),
    "an unfit step": (OPENING, f"{OPENING}\n~ A end"),
    "an unanswered question": ("A play 武田\nA choose ?\nA end", "A play 武田\n~ A skip\nA end"),
    "the date": (OPENING, f"date: 2026-11-03\n{OPENING}"),
    "a deck list": (OPENING, f"deck A: 金野, 徳光 x20\n{OPENING}"),
    "a deck's size": (f"size A: 25\n{OPENING}", f"deck A: 金野, 徳光 x20\n{OPENING}"),
    "a namesake": (OPENING, f"player A: aoi2\n{OPENING}"),
    "a result": (OPENING, f"{OPENING}\nresult: A time"),
    "the winner": ("result: A", "result: B"),
    "how it ended": (f"{OPENING}\nresult: A time", f"{OPENING}\nA concede"),
    "a shipped card": (OPENING, f"card: 金野, instructor, 9, 9\n{OPENING}"),
    "a typed card": (
        "card: 新人, instructor, 3, 2\nA play 新人\nA skill 新人",
        "card: 新人, instructor, 3, 5\nA play 新人\nA skill 新人",
    ),
}


def check_correction(store, old, new):
    import_sheets(store, old)
    history = events_in(store.database.path)
    (match_id,) = import_sheets(store, new, correct=True).corrected
    with Store(store.database.path) as reopened:
        corrected = reopened.matches.get(match_id)
    assert essence(corrected) == essence(match_of(new))
    assert events_in(store.database.path)[: len(history)] == history
    for text in (new, write_sheet(corrected)):
        assert import_sheets(store, text, correct=True).skipped == [match_id]
    for event in corrected.events:
        check_payload(corrected.cards.spec, event.type, event.payload)
    assert not list(verify(store))


@pytest.mark.parametrize("way", [1, -1], ids=["there", "back"])
@pytest.mark.parametrize("change", VERSIONS)
def test_a_correction_of(store, change, way):
    check_correction(store, *(sheet("kds", each, "id: m1") for each in VERSIONS[change][::way]))


def test_a_sheet_with_nothing_in_common_but_its_id(store):
    one, other = simulate("kds", 2, Random(1))
    new = write_sheet(other).replace(other.header.id, one.header.id)
    check_correction(store, write_sheet(one), new)


def test_steps_before_the_change_keep_their_identity(store):
    old, new = (sheet("kds", each, "id: m1") for each in VERSIONS["an early step"])
    import_sheets(store, old)
    import_sheets(store, new, correct=True)
    assert [step.id for step in store.matches.get("m1").record.steps][:2] == [2, 3]


def test_a_corrected_name_reaches_the_list_and_the_export(store):
    old = sheet("kds", OPENING, "id: m1")
    import_sheets(store, old)
    import_sheets(store, old.replace("Aoi", "葵"), correct=True)
    assert store.database.rows("SELECT name_a FROM matches") == [("葵",)]
    assert "A: 葵\n" in exported(store)


def test_a_correction_is_warned_about_as_a_new_sheet_is(store):
    import_sheets(store, sheet("kds", OPENING, "id: m1"))
    report = import_sheets(store, sheet("kds", "A play 武田", "id: m1"), correct=True)
    assert [warning.message.code for warning in report.warnings] == ["ends-with-question"]
