"""The two routes that catch a match up after missed turns."""

import pytest

from recorder.recording import catching_up
from replay import read_matches, review
from replay.analysis.tallies import card_tallies
from replay.editing.sheet_writer import write_sheet
from tests.client import asked
from tests.players import player_of
from tests.sheets import sheet
from tests.web.scoring import history

OPENING = sheet("kds", "A play 金野\nA skill 金野\nA end", "tantou B: 徳光")
WANTED = {"turn": 3, "B": {"field": ["長尾"], "skill": 6}}
LINES = ["B missed", "B play 長尾", "B skill 長尾", "B end"]


def check(client, match_id, wanted, **body):
    return client.send(match_id, "catch-up/check", wanted=wanted, **body)


def store(client, match_id, wanted, **body):
    return client.send(match_id, "catch-up", wanted=wanted, **body)


def unmarked(lines):
    return [line.removeprefix("? ") for line in lines]


@pytest.fixture
def app_store(request):
    return request.getfixturevalue("store")


@pytest.fixture
def match_id(organiser):
    return organiser.create(OPENING)


def test_a_check_shows_the_likeliest_table_and_stores_nothing(organiser, match_id):
    before = organiser.read(match_id)
    shown = check(organiser, match_id, WANTED).json
    assert (shown["lines"], shown["is_lawful"], shown["outcome"]) == (LINES, True, None)
    assert len(shown["captions"]) == len(LINES)
    assert "Haru plays 長尾" in shown["captions"][1]
    assert (shown["table"]["B"]["hand"], shown["table"]["B"]["rested"]) == (5, ["長尾"])
    assert organiser.read(match_id) == before


def test_the_board_keeps_the_ids_of_the_recorders_pieces(organiser, match_id):
    def board():
        return organiser.get(f"/_ui/matches/{match_id}/recorder").json["board"]

    was, shown = board(), check(organiser, match_id, WANTED).json["board"]
    assert shown["A"]["play"][0]["id"] == was["A"]["play"][0]["id"]
    store(organiser, match_id, WANTED)
    assert board() == shown


def test_captions_are_in_the_readers_language(organiser, match_id):
    organiser.headers["Accept-Language"] = "ja"
    assert "Haruが長尾を場に出す" in check(organiser, match_id, WANTED).json["captions"][1]


def test_what_was_checked_is_stored_and_marked_as_worked_out(organiser, match_id):
    shown = check(organiser, match_id, WANTED).json
    assert store(organiser, match_id, WANTED).status_code == 201
    assert organiser.lines(match_id)[4:] == ["B missed", *(f"? {line}" for line in LINES[1:])]
    assert organiser.read(match_id)["final"] == shown["table"]


def test_one_undo_takes_it_back_whole_and_one_redo_restores_it(organiser, match_id):
    before = organiser.lines(match_id)
    store(organiser, match_id, WANTED | {"turn": 5})
    after = organiser.lines(match_id)
    assert organiser.send(match_id, "undo", last="change").status_code == 201
    assert organiser.lines(match_id) == before
    assert organiser.send(match_id, "redo", last="change").status_code == 201
    assert organiser.lines(match_id) == after


@pytest.mark.parametrize(
    ("turn", "language", "name"),
    [
        (3, "en", "1 missed turn"),
        (4, "en", "2 missed turns"),
        (4, "ja", "見逃した2ターン分の記録"),
        (2, "en", "the 2 steps that made the table match"),
    ],
)
def test_undo_and_the_history_name_it_as_one_change(organiser, match_id, turn, language, name):
    organiser.headers["Accept-Language"] = language
    store(organiser, match_id, WANTED | {"turn": turn}, mid_turn=True)
    for route in ("undo", "redo"):
        assert name in str(organiser.get(f"/_ui/matches/{match_id}/recorder").json)
        organiser.send(match_id, route, last="change")
    assert [name in entry for entry in history(organiser, match_id)] == [True, True]


def test_a_late_retry_is_answered_as_the_first_was(organiser, match_id):
    head = organiser.read(match_id)["head"]
    first = store(organiser, match_id, WANTED, key="once", head=head)
    organiser.enter(match_id, "A end")
    again = store(organiser, match_id, WANTED, key="once", head=head)
    assert (again.status_code, again.json) == (200, first.json)
    assert unmarked(organiser.lines(match_id)[4:]) == [*LINES, "A end"]


@pytest.mark.parametrize("send", [check, store])
@pytest.mark.parametrize("off_by", [-1, 1])
def test_a_stale_head_is_refused(organiser, match_id, send, off_by):
    head = organiser.read(match_id)["head"] + off_by
    refused = send(organiser, match_id, WANTED, head=head)
    assert (refused.status_code, refused.json["code"]) == (409, "stale-head")


def test_the_search_holds_no_lock_and_a_tap_during_it_wins(app, organiser, match_id, monkeypatch):
    search = catching_up.catch_up

    def interrupted(*asked_for):
        organiser.enter(match_id, "B play 徳光")
        return search(*asked_for)

    monkeypatch.setattr(catching_up, "catch_up", interrupted)
    assert store(organiser, match_id, WANTED).json["code"] == "stale-head"
    assert organiser.lines(match_id)[4:] == ["B play 徳光"]


@pytest.mark.parametrize("send", [check, store])
def test_only_a_recorder_may_ask(organiser, spectator, match_id, send):
    assert send(spectator, match_id, WANTED, head=5).status_code == 401
    assert send(player_of(organiser, "Mio"), match_id, WANTED, head=5).status_code == 403


@pytest.mark.parametrize("send", [check, store])
@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"turn": 1}, "wanted.earlier-turn"),
        ({"B": {"feild": []}}, "wanted.unknown-key"),
        ({"B": {"field": ["誰か"]}}, "unknown-card"),
        ({"B": {"hand": 9, "deck": 14, "field": [], "out": []}}, "wanted.miscount"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(organiser, match_id, send, wanted, code):
    refused = send(organiser, match_id, wanted)
    assert (refused.status_code, refused.json["code"]) == (422, code)


def test_a_table_that_is_already_right_has_no_lines_to_store(organiser, match_id):
    assert check(organiser, match_id, {"turn": 2}).json["lines"] == []
    assert store(organiser, match_id, {"turn": 2}).json["code"] == "nothing-to-catch-up"


def test_a_full_track_ends_the_match_in_the_gap(organiser, match_id):
    wanted = {"turn": 3, "B": {"academic": 10, "skill": 19}}
    assert "Haru" in check(organiser, match_id, wanted).json["outcome"]
    store(organiser, match_id, wanted)
    assert organiser.read(match_id)["result"] == {"winner": "B", "reason": "graduated"}
    assert check(organiser, match_id, {"turn": 3}).json["code"] == "match-over"


def test_a_turn_that_was_joined_in_the_middle_goes_on_as_seen(organiser, match_id):
    wanted, lines = WANTED | {"turn": 2}, ["? B play 長尾", "? B skill 長尾"]
    assert check(organiser, match_id, wanted, mid_turn=True).json["lines"] == lines
    assert store(organiser, match_id, wanted, mid_turn=True).status_code == 201
    organiser.enter(match_id, "B end")
    assert organiser.lines(match_id)[4:] == [*lines, "B end"]


def test_moves_worked_out_in_the_middle_of_a_turn_are_not_graded_or_counted(
    app_store, organiser, match_id
):
    store(organiser, match_id, WANTED | {"turn": 2}, mid_turn=True)
    for line in ("B end", "A concede"):
        organiser.enter(match_id, line)
    match = app_store.matches.get(match_id)
    (read,) = read_matches(write_sheet(match))
    graded = {decision["step"] for decision in review(read, "quick").json()["decisions"]}
    assert graded and not graded & {5, 6}
    tallies = card_tallies(match)
    assert tallies["A", "金野", "instructor"]["played_turn"] == 1
    assert not any(tallies["B", "長尾", "instructor"].values())


def test_a_time_in_a_video_goes_on_the_last_step(organiser, match_id):
    assert store(organiser, match_id, WANTED, at=-1).status_code in (400, 422)
    store(organiser, match_id, WANTED, at=83.26)
    steps = organiser.get(f"/_ui/matches/{match_id}/replay").json["steps"]
    assert [step.get("at") for step in steps[4:]] == [None, None, None, 83.3]


def test_a_void_match_is_refused(organiser, match_id):
    organiser.send(match_id, "void")
    assert store(organiser, match_id, WANTED).json["code"] == "match-void"


def test_too_many_copies_are_asked_about(organiser, match_id):
    warned, go_ahead = asked(store, organiser, match_id, {"turn": 3, "B": {"out": ["上野"] * 2}})
    assert "上野" in warned
    assert go_ahead().status_code == 201


def test_cards_are_taken_from_todays_catalogue_and_from_a_card_line(organiser):
    match_id = organiser.create(sheet("umi", "A start"))
    organiser.post("/api/cards/umi/sets", text="エビ, 1\n")
    organiser.enter(match_id, "card: フグ, 2")
    wanted = {"turn": 2, "A": {"sea": ["エビ"], "friends": ["フグ"]}}
    assert check(organiser, match_id, wanted).json["board"]["A"]["play"][0]["stats"] == {"power": 1}
    store(organiser, match_id, wanted)
    lines = ["A start", "A missed", "A friend フグ", "A deploy エビ", "A end"]
    assert unmarked(organiser.lines(match_id)) == lines


def test_a_closed_list_or_hand_changes_nothing_that_the_other_player_is_told(organiser):
    aoi, haru = player_of(organiser, "Aoi"), player_of(organiser, "Haru")
    answers = []
    for card in ("長尾", "クランク", "徳光"):
        match_id = aoi.create(OPENING)
        listed = [{"amend": f"deck B: {card} x20"}]
        assert haru.send(match_id, "corrections", changes=listed).status_code == 201
        haru.enter(match_id, f"B holds {', '.join([card] * 6)}")
        wanted = {"turn": 3, "B": {"field": ["長尾"], "skill": 7}}
        shown = check(aoi, match_id, wanted).json
        answers.append((shown, store(aoi, match_id, wanted).json, aoi.read(match_id)["steps"]))
    assert answers[0] == answers[1] == answers[2]


def test_a_card_that_only_the_writer_knows_to_be_held_is_not_shown(organiser, spectator, match_id):
    organiser.enter(match_id, "B holds クランク")
    store(organiser, match_id, {"turn": 3, "B": {"skill": 2}})
    assert spectator.read(match_id)["final"]["B"]["out"] == ["?"]
    assert "クランク" not in str(spectator.read(match_id))
