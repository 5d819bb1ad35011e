from datetime import datetime

import pytest

from recorder import open_log
from schemas import Refusal
from tests.recorder.statistics.league import LEAGUE, match, records

IDS = ["whole", "short", "partial", "bare", "repair", "drawn", "absent", "live"]


@pytest.fixture
def log(log_path):
    with open_log(log_path) as opened:
        opened.import_sheets(LEAGUE)
        yield opened


def ids(log, **filters):
    return [each.id for each in log.matches(**filters)]


def test_imported_matches_are_there_when_it_is_opened_again(log, log_path):
    with open_log(str(log_path)) as again:
        assert ids(again) == IDS
        assert again.match("short").steps[1].line == "B play 徳光"


def test_importing_twice_adds_nothing(log):
    imported = log.import_sheets(LEAGUE.encode("cp932"))
    assert (imported.added, imported.skipped) == ([], IDS)


def test_a_changed_sheet_is_taken_only_as_a_correction(log):
    changed = log.match("live").sheet() + "A concede\n"
    assert log.import_sheets(changed).differing == ["live"]
    assert log.match("live").result is None
    assert log.import_sheets(changed, correct=True).corrected == ["live"]
    assert log.match("live").result.winner == "B"


def test_a_file_with_a_bad_line_stores_nothing(log):
    good, bad = match("Mio", "Sora", result="A"), match("Mio", "Sora", "A play 金田", first="A")
    with pytest.raises(Refusal, match=r"line 9: .*金田"):
        log.import_sheets(good + bad)
    assert ids(log) == IDS


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"game": "umi"}, []),
        ({"game": "kds", "player": "Haru", "event": "Spring Cup"}, ["whole", "short"]),
        ({"player": "ＨＡＲＵ", "opponent": "Ren"}, ["short", "drawn"]),
        ({"from_": datetime(2026, 4, 5, 9)}, ["absent", "live"]),
        ({"player": None, "to": "2026-03-01"}, ["whole"]),
        ({"tantou": "小田"}, ["whole"]),
    ],
)
def test_it_takes_the_keys_of_the_statistics_filter(log, filters, expected):
    assert ids(log, **filters) == expected


@pytest.mark.parametrize("filters", [{"playr": "Aoi"}, {"playr": None}, {"player": []}])
def test_a_mistyped_or_empty_filter_is_refused_at_once(log, filters):
    with pytest.raises(Refusal, match=next(iter(filters))):
        log.matches(**filters)


def test_an_unknown_id_is_refused(log):
    with pytest.raises(Refusal) as refused:
        log.match("lost")
    assert refused.value.code == "no-such-match"


def test_matches_outlive_the_log_but_reading_does_not(log):
    read, unread = list(log.matches()), log.matches()
    log.close()
    assert read[0].position().result.winner == "A"
    with pytest.raises(Refusal, match="closed"):
        next(unread)


def test_it_shares_a_log_with_a_running_site(log_path, organiser):
    with open_log(log_path) as log:
        log.import_sheets(match("Mio", "Sora", id="m1", first="A"))
        organiser.enter("m1", "B concede")
        assert log.match("m1").result.winner == "A"
        log.import_sheets(match("Mio", "Sora", result="A"))
    assert records(organiser) == [("Mio", 2, 0, 0), ("Sora", 0, 2, 0)]


def test_a_file_that_is_no_log_is_refused_and_left_alone(write):
    path = write(LEAGUE)
    with pytest.raises(Refusal) as refused:
        open_log(path)
    assert (refused.value.code, path.read_text(encoding="utf-8")) == ("not-a-log", LEAGUE)
