"""What is left of a log after its disk has failed can still be imported."""

from random import Random

import pytest

from recorder.curating.errata import save_card
from recorder.exchange.file_import import import_file
from recorder.storage.events import Request, stream_id
from recorder.store import Store
from recorder.tournaments import entering, reporting, running
from recorder.upkeep.verifying import verify
from replay.engine.simulation import simulate
from schemas import Refusal
from schemas.files.player_lists import entry_from
from schemas.games import SPECS
from tests.recorder.logs import PAGE, exported, ruin_page, stored, tamper


@pytest.fixture
def damaged(tmp_path):
    """Sound, until the test spoils it."""
    with Store(tmp_path / "damaged.db") as store:
        for match in simulate("kds", 3, Random(1)):
            store.matches.add(match, Request())
        save_card(store, SPECS["kds"], {"combat": "8"}, "金野", Request())  # A second catalogue.
        stored(store, header="id: last")
    return tmp_path / "damaged.db"


def salvage(store, path):
    warnings = import_file(store, path).warnings
    assert not list(verify(store))
    return {warning.message.code for warning in warnings}


def test_a_ruined_index_loses_nothing(store, damaged):
    with Store(damaged) as sound:
        before = exported(sound)
    ruin_page(damaged, "events_by_stream")
    assert (salvage(store, damaged), exported(store)) == ({"log-rescued"}, before)


def test_a_file_that_was_cut_short_gives_its_beginning(store, damaged):
    content = damaged.read_bytes()
    damaged.write_bytes(content[: content.rindex(b'"id":"last"') // PAGE * PAGE])
    assert "log-rescued" in salvage(store, damaged)
    assert len(store.matches) and not store.matches.has("last")


def test_a_log_with_no_readable_event_says_so(store, damaged):
    ruin_page(damaged, "events")
    with pytest.raises(Refusal, match="no event could be read"):
        import_file(store, damaged)


def test_a_lost_catalogue_costs_only_the_matches_that_pin_it(store, damaged):
    tamper(damaged, "UPDATE events SET time = 1 WHERE position = 1")
    assert salvage(store, damaged) == {"stream-cut"}
    assert [match.header.id for match in store.matches] == ["last"]


def test_a_tournament_is_taken_as_far_as_its_first_lost_match(store, damaged):
    with Store(damaged) as other:
        cup, _ = running.found(other, {"name": "Cup", "game": "kds"}, Request())
        entries = [entry_from({"name": name}) for name in "PQ"]
        entering.enter(other, cup, entries, Request())
        running.pair(other, cup, 1, [tuple(entry.id for entry in entries)], False, Request())
        match, _ = reporting.begin(other, cup, *other.tournaments.get(cup).pairings, Request())
    tamper(damaged, f"UPDATE events SET time = 1 WHERE stream = x'{stream_id(b'm', match).hex()}'")
    assert salvage(store, damaged) == {"stream-cut"}
    assert (len(store.matches), len(store.tournaments.get(cup).rounds)) == (4, 1)


def test_a_sound_tournament_whose_match_pins_a_later_catalogue_arrives_whole(store, tmp_path):
    with Store(tmp_path / "venue.db") as other:
        cup, _ = running.found(other, {"name": "Cup", "game": "kds"}, Request())
        entries = [entry_from({"name": name}) for name in "PQ"]
        entering.enter(other, cup, entries, Request())
        running.pair(other, cup, 1, [tuple(entry.id for entry in entries)], False, Request())
        (pairing,) = other.tournaments.get(cup).pairings
        reporting.report(other, cup, pairing, reporting.Report("score", wins_b=1), Request())
    assert salvage(store, tmp_path / "venue.db") == set()
    assert store.tournaments.progress(cup).outcomes[pairing].winner == "B"


def test_a_newer_log_is_not_mistaken_for_a_damaged_one(store, damaged):
    with Store(damaged) as other:
        opening = other.log.rows(stream_id(b"m", "last"))[0]
        newer = opening._replace(stream=stream_id(b"m", "newer"), version=2)
        other.log.adopt(newer.stream, [newer])
    with pytest.raises(Refusal, match="newer Kifuda"):
        import_file(store, damaged)
