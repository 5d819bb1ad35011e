"""A file is stored whole or not at all, and importing it again adds nothing."""

import pytest

from recorder.exchange.importing import import_sheets
from schemas import Refusal
from tests.recorder.logs import OPENING, enter, events_in, exported
from tests.sheets import sheet

RESULT = sheet("kds", header="result: A")
KNOWN = sheet("kds", OPENING, "id: m1")
CHANGED = KNOWN.replace("A skill", "A academic")


def test_one_bad_sheet_keeps_the_whole_file_out(store, log_path):
    text = KNOWN + sheet("kds", "A play 金田") + RESULT + sheet("kds", "A start\nB end")
    with pytest.raises(Refusal) as caught:
        import_sheets(store, text)
    lines = text.split("\n")
    assert [lines[p.line - 1] for p in caught.value.problems] == ["A play 金田", "B end"]
    assert (events_in(log_path), store.projections.count()) == ([], 0)


def test_a_bad_sheet_keeps_the_files_corrections_out_too(store, log_path):
    import_sheets(store, KNOWN)
    before = events_in(log_path)
    with pytest.raises(Refusal):
        import_sheets(store, CHANGED + "game: chess\n", correct=True)
    assert events_in(log_path) == before
    assert store.matches.get("m1").head == 5


def test_an_interrupted_import_stores_nothing(store, log_path):
    def interrupt(line):
        if line > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_sheets(store, KNOWN + RESULT, reached=interrupt)
    assert events_in(log_path) == []


@pytest.mark.parametrize("correct", [False, True])
def test_importing_twice_adds_nothing(store, log_path, correct):
    text = KNOWN + RESULT + sheet("kds", "A play 金野 # start is supplied")
    first = import_sheets(store, text)
    before = events_in(log_path)
    assert import_sheets(store, text, correct).skipped == first.added
    assert events_in(log_path) == before


def test_another_spelling_of_a_sheet_is_the_same_match(store):
    import_sheets(store, sheet("kds", "A play 髙倉"))
    assert import_sheets(store, sheet("kds", "\nａ　ＰＬＡＹ　高倉\r\n")).skipped


def test_two_equal_results_in_one_file_are_two_matches(store):
    assert len(set(import_sheets(store, RESULT * 2).added)) == 2
    report = import_sheets(store, RESULT * 3)
    assert (len(report.skipped), len(report.added), len(store.matches)) == (2, 1, 3)


def test_a_known_id_with_other_lines_is_reported_and_left_alone(store, log_path):
    import_sheets(store, KNOWN)
    before = events_in(log_path)
    report = import_sheets(store, CHANGED)
    (warning,) = report.warnings
    assert report.differing == ["m1"]
    assert "“A skill 金野” where this has “A academic 金野”" in str(Refusal.of([warning]))
    assert events_in(log_path) == before


def test_an_old_export_does_not_undo_later_play(store):
    import_sheets(store, KNOWN)
    old = exported(store)
    enter(store, "m1", "B concede")
    assert import_sheets(store, old).differing == ["m1"]
    assert store.matches.get("m1").result


@pytest.mark.parametrize("already", [False, True])
@pytest.mark.parametrize("correct", [False, True])
@pytest.mark.parametrize("text", [KNOWN + CHANGED, CHANGED + KNOWN], ids=["same", "changed"])
def test_a_file_that_gives_one_id_two_versions_is_refused(store, already, correct, text):
    if already:
        import_sheets(store, KNOWN)
    with pytest.raises(Refusal, match="match on line 1 has the id m1 too"):
        import_sheets(store, text, correct)


def test_a_file_may_repeat_one_version_of_a_match(store):
    assert import_sheets(store, KNOWN * 2).added == ["m1"]
    assert import_sheets(store, CHANGED * 2).differing == ["m1"]


def test_a_sheet_need_not_repeat_a_card_defined_for_its_match(store):
    import_sheets(store, sheet("kds", "A play 新人", "id: m1\ncard: 新人, instructor, 3, 2"))
    assert import_sheets(store, sheet("kds", "A play 新人\nA end", "id: m1"), True).corrected


def test_matches_stored_within_one_millisecond_keep_their_order(store, monkeypatch):
    monkeypatch.setattr("recorder.storage.events.now", lambda: 1_800_000_000_000)
    import_sheets(store, "\n".join(sheet("kds", header=f"id: {each}") for each in "cba"))
    assert store.database.rows("SELECT id FROM matches ORDER BY stored, id") == [
        (each,) for each in "cba"
    ]


@pytest.mark.parametrize("name", ['""', '" "', '"\u200b"'])
def test_a_blank_name_is_refused(store, name):
    with pytest.raises(Refusal, match="Seat A has no player"):
        import_sheets(store, RESULT.replace("Aoi", name))
