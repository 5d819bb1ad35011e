"""What is left of a log after its disk has failed can still be imported."""

from random import Random

import pytest

from recorder.archive import Archive
from recorder.curating.errata import save_card
from recorder.exchange.intake import import_file
from recorder.storage.events import Request, stream_id
from recorder.tournaments import entering, reporting, running
from recorder.upkeep.verifying import verify
from replay.engine.simulation import simulate
from schemas import Refusal
from schemas.files.player_lists import entry_from
from schemas.games import SHAPES
from tests.recorder.logs import PAGE, exported, ruin_page, stored, tamper


@pytest.fixture
def damaged(tmp_path):
    """Sound, until the test spoils it."""
    with Archive(tmp_path / "damaged.db") as archive:
        for match in simulate("kds", 3, Random(1)):
            archive.matches.add(match, Request())
        save_card(archive, SHAPES["kds"], {"combat": "8"}, "金野", Request())  # A second catalogue.
        stored(archive, header="id: last")
    return tmp_path / "damaged.db"


def salvage(archive, path):
    warnings = import_file(archive, path).warnings
    assert not list(verify(archive))
    return {warning.message.code for warning in warnings}


def test_a_ruined_index_loses_nothing(archive, damaged):
    with Archive(damaged) as sound:
        before = exported(sound)
    ruin_page(damaged, "events_by_stream")
    assert (salvage(archive, damaged), exported(archive)) == ({"log-rescued"}, before)


def test_a_file_that_was_cut_short_gives_its_beginning(archive, damaged):
    content = damaged.read_bytes()
    damaged.write_bytes(content[: content.rindex(b'"id":"last"') // PAGE * PAGE])
    assert "log-rescued" in salvage(archive, damaged)
    assert len(archive.matches) and not archive.matches.has("last")


def test_a_log_with_no_readable_event_says_so(archive, damaged):
    ruin_page(damaged, "events")
    with pytest.raises(Refusal, match="no event could be read"):
        import_file(archive, damaged)


def test_a_lost_catalogue_costs_only_the_matches_that_pin_it(archive, damaged):
    tamper(damaged, "UPDATE events SET time = 1 WHERE position = 1")
    assert salvage(archive, damaged) == {"stream-cut"}
    assert [match.header.id for match in archive.matches] == ["last"]


def test_a_tournament_is_taken_as_far_as_its_first_lost_match(archive, damaged):
    with Archive(damaged) as other:
        cup, _ = running.found(other, {"name": "Cup", "game": "kds"}, Request())
        entries = [entry_from({"name": name}) for name in "PQ"]
        entering.enter(other, cup, entries, Request())
        running.pair(other, cup, 1, [tuple(entry.id for entry in entries)], False, Request())
        match, _ = reporting.begin(other, cup, *other.tournaments.get(cup).pairings, Request())
    tamper(damaged, f"UPDATE events SET time = 1 WHERE stream = x'{stream_id(b'm', match).hex()}'")
    assert salvage(archive, damaged) == {"stream-cut"}
    assert (len(archive.matches), len(archive.tournaments.get(cup).rounds)) == (4, 1)


def test_a_newer_log_is_not_mistaken_for_a_damaged_one(archive, damaged):
    with Archive(damaged) as other:
        opening = other.log.rows(stream_id(b"m", "last"))[0]
        newer = opening._replace(stream=stream_id(b"m", "newer"), version=2)
        other.log.adopt(newer.stream, [newer])
    with pytest.raises(Refusal, match="newer Kifuda"):
        import_file(archive, damaged)
