"""Two laptops' logs become one: nothing is doubled, and nothing is overwritten."""

import json

import pytest

from recorder.curating.errata import save_card
from recorder.exchange.conflicts import list_conflicts, settle
from recorder.exchange.event_files import event_lines
from recorder.exchange.importing import import_sheets
from recorder.recording.commands import add_note, confirm, create_match, erase_note, record, undo
from recorder.storage.events import Request
from recorder.store import Store
from recorder.tournaments import entering, reporting, running
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import write_sheet
from replay.match.audience import PUBLIC
from schemas import Refusal
from schemas.files.player_lists import entry_from
from schemas.games import SPECS
from schemas.model.decks import SavedDeck
from schemas.model.events import author_for
from schemas.model.header import DeckCard, player_id
from tests.recorder import logs
from tests.recorder.logs import enter, exported, stored
from tests.sheets import sheet

KDS = SPECS["kds"]


@pytest.fixture
def east(store):
    return store


@pytest.fixture
def west(tmp_path):
    with Store(tmp_path / "west.db") as opened:
        yield opened


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    logs.tick_each_write(monkeypatch)


def carry(source, target):
    merged = logs.carry(source, target)
    assert not list(verify(target))
    return merged


def events(store):
    lines = map(json.loads, event_lines(store.log))
    return sorted((each["stream"], each["number"], each["checksum"]) for each in lines)


def at_rest(east, west):
    """Whether going there and back again stores nothing more."""
    carry(east, west), carry(west, east)
    return (carry(east, west).events, carry(west, east).events) == (0, 0)


def last_line(store, match):
    return write_sheet(store.matches.get(match)).splitlines()[-1]


@pytest.fixture
def disputed(east, west):
    match = stored(east, header="id: m1")
    carry(east, west)
    enter(east, match, "B play 徳光"), enter(west, match, "B play 片岡")
    return match


def test_there_and_back_leaves_both_with_the_same_events(east, west):
    enter(east, stored(east), "B end", key="k1")
    undo(east, stored(east), Request())
    stored(west)
    assert (carry(east, west).added, carry(west, east).added) == (2, 1)
    # Each pinned the same catalogue at its own time.
    assert [e for e in events(east) if e[0][:2] != b"p".hex()] == [
        e for e in events(west) if e[0][:2] != b"p".hex()
    ]
    assert len(east.matches) == len(west.matches) == 3
    assert at_rest(east, west)


def test_a_match_taken_further_on_one_laptop_continues_on_the_other(east, west):
    match = stored(east)
    carry(east, west)
    east.matches.get(match)  # As a running server would have it in memory.
    enter(west, match, "result: B concession")
    merged = carry(west, east)
    assert (merged.events, merged.continued, merged.conflicts) == (1, 1, 0)
    assert east.matches.get(match).result.winner == "B"
    assert east.projections.rows([match])[0]["winner"] == "B"


def test_a_sheet_imported_on_both_is_one_match_and_can_go_on(east, west):
    text = sheet("kds", "A play 金野", "id: m1")
    import_sheets(east, text), import_sheets(west, text)
    assert (carry(east, west).events, carry(west, east).events) == (0, 0)
    enter(west, "m1", "A end")
    assert (carry(west, east).continued, last_line(east, "m1")) == (1, "A end")
    assert at_rest(east, west)


def test_a_retry_that_reaches_the_other_laptop_stores_nothing(east, west):
    first = enter(east, match := stored(east), "B end", key="k1")
    carry(east, west)
    assert enter(west, match, "B end", key="k1") == first._replace(repeated=True)


def test_both_laptops_may_have_used_one_key(east, west):
    ours, theirs = stored(east), stored(west)
    enter(east, ours, "B end", key="k1"), enter(west, theirs, "B end", key="k1")
    carry(west, east)
    assert all(enter(east, match, "B end", key="k1").repeated for match in (ours, theirs))
    with pytest.raises(Refusal, match="already used"):
        enter(east, ours, "A end", key="k1")


def test_a_match_that_both_changed_is_reported_once_on_each_and_both_are_kept(east, west, disputed):
    (warning,) = carry(west, east).warnings
    assert "m1" in str(Refusal.of([warning]))
    assert at_rest(east, west)
    for store, ours, theirs in ((east, "徳光", "片岡"), (west, "片岡", "徳光")):
        (conflict,) = list_conflicts(store)
        assert list(conflict.differences()) == [([f"B play {ours}"], [f"B play {theirs}"])]
        assert (len(store.matches), last_line(store, disputed)) == (1, f"B play {ours}")


def test_a_later_version_takes_the_place_of_the_conflict_that_it_continues(east, west, disputed):
    carry(west, east)
    enter(west, disputed, "result: draw time")
    assert carry(west, east).conflicts == 1
    assert list_conflicts(east)[0].theirs.endswith("result: draw time\n")


def test_taking_theirs_corrects_ours_and_ends_the_conflict_on_both(east, west, disputed):
    assert at_rest(east, west)
    settle(east, list_conflicts(east)[0].id, "theirs")
    assert last_line(east, disputed) == "B play 片岡"
    assert any("徳光" in str(event.payload) for event in east.matches.get(disputed).events)
    assert at_rest(east, west)
    assert [c for c in list_conflicts(east) + list_conflicts(west) if not c.kept] == []


def test_keeping_ours_is_not_asked_again_and_can_be_changed(east, west, disputed):
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "ours")
    assert (carry(west, east).conflicts, last_line(east, disputed)) == (0, "B play 徳光")
    settle(east, list_conflicts(east)[0].id, "theirs")
    assert last_line(east, disputed) == "B play 片岡"


def test_two_matches_under_one_id_can_both_be_kept_once(east, west):
    stored(east, header="id: m1")
    import_sheets(west, sheet("umi", header="id: m1"))
    carry(west, east)
    (conflict,) = list_conflicts(east)
    with pytest.raises(Refusal, match="different games"):
        settle(east, conflict.id, "theirs")
    settle(east, conflict.id, "both"), settle(east, conflict.id, "both")
    assert [match.header.game for match in east.matches] == ["kds", "umi"]


def test_cards_are_pooled_and_the_later_erratum_holds_on_both(east, west):
    for store, name, combat in ((east, "新人", 1), (west, "助手", 2), (west, "新人", 3)):
        cells = {"name": name, "kind": "instructor", "combat": str(combat), "lesson": "1"}
        save_card(store, KDS, cells, "", Request())
    assert at_rest(east, west)
    assert east.catalogue(KDS) == west.catalogue(KDS)
    newcomer = east.catalogue(KDS).find("新人", "instructor")
    assert [v.card.written["combat"] for v in east.cards.versions(KDS, newcomer)] == [1, 3]


def test_an_erratum_holds_although_the_other_laptops_clock_was_ahead(east, west, monkeypatch):
    save_card(west, KDS, {"combat": "8"}, "金野", Request())
    carry(west, east)
    monkeypatch.setattr("recorder.storage.events.now", lambda: 1000)
    save_card(east, KDS, {"combat": "9"}, "金野", Request())
    assert east.catalogue(KDS).find("金野", "instructor").written["combat"] == 9


def test_players_merged_in_opposite_directions_are_one_person(east, west):
    east.players.append([("joined", {"player": "x", "into": "y"})], Request())
    west.players.append([("joined", {"player": "y", "into": "x"})], Request())
    assert at_rest(east, west)
    people = {
        each.players.player_names().person(player) for each in (east, west) for player in "xy"
    }
    assert len(people) == 1


def test_a_deck_that_both_changed_can_take_theirs_as_a_new_version(east, west):
    deck = SavedDeck("", "kds", "Mine")
    deck_id, _ = east.decks.save(deck, Request())
    carry(east, west)
    for store, name in ((east, "金野"), (west, "徳光")):
        cards = (DeckCard(name, "instructor", 1),)
        store.decks.save(deck._replace(id=deck_id, cards=cards), Request())
    carry(west, east)
    (conflict,) = list_conflicts(east)
    assert list(conflict.differences()) == [(["1 金野"], ["1 徳光"])]
    settle(east, conflict.id, "theirs")
    assert [[c.name for c in v.cards] for v in east.decks.versions(deck_id)] == [
        [],
        ["金野"],
        ["徳光"],
    ]
    assert carry(east, west).conflicts == 0


def test_of_a_tournaments_settings_each_takes_its_latest_change(east, west):
    tournament, _ = running.found(east, {"name": "Cup", "game": "kds"}, Request())
    carry(east, west)
    running.configure(east, tournament, {"minutes": 10, "name": "Shield"}, Request())
    running.configure(west, tournament, {"timeout": "ruling", "minutes": 20}, Request())
    assert (carry(west, east).conflicts, carry(east, west).conflicts) == (0, 0)
    for log in (east, west):
        settings = log.tournaments.get(tournament).settings
        assert (settings.name, settings.minutes, settings.timeout) == ("Shield", 20, "ruling")


def test_a_conflict_counts_nowhere(east, west, disputed):
    enter(west, disputed, "result: B concession")
    before = exported(east)
    carry(west, east)
    assert (exported(east), east.projections.rows([disputed])[0]["winner"]) == (before, None)


def test_taking_theirs_drops_the_secrets_that_only_ours_had(east, west):
    stored(east, header="id: m1\ndeck A: 20 金野, 20 上野"), stored(west, header="id: m1")
    record(east, "m1", "B holds 大柳", Request(author="0a0a0a0a"))
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "theirs")
    assert (exported(east), list_conflicts(east)) == (exported(west), [])


def test_a_card_left_over_from_our_version_is_no_conflict(east, west):
    stored(east, "A start\nA play 新人", "id: m1\ncard: 新人, instructor, 1, 1")
    stored(west, header="id: m1")
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "theirs")
    assert at_rest(east, west)
    assert list_conflicts(east) == list_conflicts(west) == []


@pytest.mark.parametrize("kept", ["ours", "theirs"])
def test_a_disputed_match_opens_when_its_tournament_finishes_elsewhere(east, west, kept):
    cup, _ = running.found(east, {"name": "Cup", "game": "kds"}, Request())
    entries = [entry_from({"name": name}) for name in "PQ"]
    entering.enter(east, cup, entries, Request())
    running.pair(east, cup, 1, [tuple(entry.id for entry in entries)], False, Request())
    (pairing,) = east.tournaments.get(cup).pairings
    match, _ = reporting.begin(east, cup, pairing, Request())
    carry(east, west)
    enter(east, match, "result: A concession"), enter(west, match, "result: B concession")
    carry(east, west)
    settle(west, list_conflicts(west)[0].id, kept)
    running.finish(east, cup, True, Request())
    carry(east, west)
    assert not west.matches.get(match).is_sealed
    assert at_rest(east, west)


def last_lines(store):
    return sorted(last_line(store, match.header.id) for match in store.matches)


def test_a_match_kept_twice_is_kept_twice_on_the_laptop_it_came_from(east, west, disputed):
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "both")
    assert carry(east, west).conflicts == 0
    assert at_rest(east, west)
    assert last_lines(east) == last_lines(west) == ["B play 徳光", "B play 片岡"]
    with pytest.raises(Refusal, match="already kept"):
        settle(west, list_conflicts(west)[0].id, "theirs")


def test_a_match_kept_twice_keeps_its_date_and_can_go_on(east, west, disputed):
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "both")
    for line in ("B choose lose", "B end"):
        enter(west, disputed, line)
        assert carry(west, east).conflicts == 0
        assert last_lines(east) == sorted(["B play 徳光", line])
    _, copy = east.matches
    assert copy.events[0].time == west.matches.get(disputed).events[0].time
    enter(east, copy.header.id, "A end")
    assert (carry(east, west).conflicts, last_lines(west)) == (0, ["A end", "B play 徳光"])


def test_a_choice_between_two_versions_is_not_made_for_a_third(east, west, disputed, tmp_path):
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "ours")
    with Store(tmp_path / "north.db") as north, Store(tmp_path / "new.db") as new:
        stored(north, "A start\nA end", "id: m1")
        assert (carry(east, north).conflicts, carry(east, new).conflicts) == (2, 0)


def recorded_and_imported(east, west):
    """One match with two histories: recorded with an undo, and imported from its sheet."""
    match = stored(east, header="id: m1")
    (
        enter(east, match, "B play 片岡"),
        undo(east, match, Request()),
        enter(east, match, "B play 徳光"),
    )
    import_sheets(west, exported(east))
    return match


@pytest.mark.parametrize("merged_first", [False, True])
def test_a_change_to_a_match_with_two_histories_is_no_conflict(east, west, merged_first):
    match = recorded_and_imported(east, west)
    assert not merged_first or at_rest(east, west)
    for source, target, line in ((east, west, "B end"), (west, east, "A end")):
        enter(source, match, line)
        assert carry(target, source).conflicts == carry(source, target).conflicts == 0
        assert last_line(east, match) == last_line(west, match) == line
    undo(west, match, Request())
    assert at_rest(east, west)
    assert (last_line(east, match), list_conflicts(east), list_conflicts(west)) == ("B end", [], [])


def test_an_undo_on_one_laptop_and_a_move_on_the_other_is_a_conflict(east, west):
    match = recorded_and_imported(east, west)
    undo(west, match, Request()), enter(east, match, "B end")
    assert carry(east, west).conflicts == carry(west, east).conflicts == 1
    assert (last_line(east, match), last_line(west, match)) == ("B end", "A end")


def test_a_change_that_is_carried_over_keeps_its_author(east, west):
    match = recorded_and_imported(east, west)
    record(east, match, "B holds 大柳", Request(author="0a0a0a0a"))
    carry(east, west)
    there = west.matches.get(match)
    assert "大柳" in write_sheet(there.seen_by(there.audience_for("0a0a0a0a")))
    assert "大柳" not in write_sheet(there.seen_by(PUBLIC))


@pytest.mark.parametrize("has_seen_it", [False, True])
@pytest.mark.parametrize(("kept", "line"), [("ours", "B play 徳光"), ("theirs", "B play 片岡")])
def test_a_settled_conflict_is_settled_in_both_for_good(
    east, west, disputed, kept, line, has_seen_it
):
    assert not has_seen_it or carry(east, west).conflicts
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, kept)
    assert (carry(east, west).conflicts, last_line(west, disputed)) == (0, line)
    enter(west, disputed, "result: draw time")
    assert (carry(west, east).conflicts, exported(east)) == (0, exported(west))
    assert at_rest(east, west)


@pytest.mark.parametrize(("kept", "line"), [("ours", "B play 片岡"), ("theirs", "B play 徳光")])
def test_of_two_opposite_choices_the_later_holds(east, west, disputed, kept, line):
    assert at_rest(east, west)
    for log in (east, west):
        settle(log, list_conflicts(log)[0].id, kept)
    assert at_rest(east, west)
    assert last_line(east, disputed) == last_line(west, disputed) == line


def test_a_choice_does_not_overwrite_what_the_other_laptop_has_logged_since(east, west, disputed):
    carry(west, east)
    enter(west, disputed, "B choose lose")
    settle(east, list_conflicts(east)[0].id, "ours")
    assert (carry(east, west).conflicts, last_line(west, disputed)) == (1, "B choose lose")


def test_a_deck_goes_on_without_asking_once_its_conflict_is_settled(east, west):
    deck = SavedDeck(east.decks.save(SavedDeck("", "kds", "Mine"), Request())[0], "kds", "")
    carry(east, west)
    east.decks.save(deck._replace(name="East"), Request())
    west.decks.save(deck._replace(name="West"), Request())
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, "ours")
    assert (carry(east, west).conflicts, west.decks.newest()[0].name) == (0, "East")
    west.decks.save(deck._replace(name="Later"), Request())
    assert (carry(west, east).conflicts, east.decks.newest()[0].name) == (0, "Later")


def players_match(store, deck):
    aoi = Request(author=author_for(player_id("Aoi")))
    text = f"game: kds\nid: m1\nA: Aoi\nB: Haru\ndeck A: {deck}\nfirst: A\nresult: A"
    return create_match(store, text, aoi)[0]


def test_a_confirmation_reaches_a_log_that_has_the_match_from_its_sheet(east, west):
    match = players_match(east, "20 金野")
    import_sheets(west, exported(east))
    assert list(west.matches.get(match).awaited) == ["B"]
    confirm(east, match, Request(author=author_for(player_id("Haru"))))
    assert carry(east, west).conflicts == 0
    assert list(west.matches.get(match).awaited) == []


def test_taking_a_players_version_does_not_open_their_list(east, west):
    match = players_match(east, "20 金野")
    import_sheets(west, "game: kds\nid: m1\nA: Aoi\nB: Haru\nfirst: A\nresult: B")
    carry(east, west)
    settle(west, list_conflicts(west)[0].id, "theirs")
    assert "金野" in exported(west)
    assert "金野" not in write_sheet(west.matches.get(match).seen_by(PUBLIC))


def notes_of(store, match):
    return sorted(note.text for of in store.matches.get(match).record.notes.values() for note in of)


def test_notes_on_both_laptops_are_pooled_and_are_no_conflict(east, west):
    match = stored(east)
    carry(east, west)
    add_note(east, match, 2, "east", Request()), add_note(west, match, 2, "west", Request())
    enter(west, match, "B end")
    assert carry(west, east).conflicts == carry(east, west).conflicts == 0
    assert notes_of(east, match) == notes_of(west, match) == ["east", "west"]
    erase_note(east, match, 2, 1, Request())
    assert at_rest(east, west)
    assert (notes_of(west, match), last_line(east, match)) == (["east"], "B end")


@pytest.mark.parametrize("kept", ["ours", "theirs"])
def test_no_choice_loses_a_note_or_shows_a_scorers_early(east, west, disputed, kept):
    for log, text in ((east, "east"), (west, "west")):
        add_note(log, disputed, 2, text, Request(author="0a0a0a0a"))
    carry(west, east)
    settle(east, list_conflicts(east)[0].id, kept)
    assert at_rest(east, west)
    for log in (east, west):
        assert notes_of(log, disputed) == ["east", "west"]
        assert not log.matches.get(disputed).seen_by(PUBLIC).record.notes
