"""Naming the cards of a hand: too many copies, and the cards still held at the result."""

import pytest

from tests.client import asked
from tests.players import player_of
from tests.sheets import sheet, warnings_of
from tests.tournament import Event, stored

FISH = "card: イワシ, 1"
SIX = "deck A: 金野, 長尾, 徳光, 上野, 中村, 岩瀬"


def held(client, match_id, seat):
    return client.get(f"/_ui/matches/{match_id}/recorder").json["held"][seat]


def name_last(client, match_id, seat, cards):
    """Sends what the recorder does, and accepts no warning."""
    change = {
        "insert_before": held(client, match_id, seat)["last"]["before"],
        "line": f"{seat} holds {cards}",
    }
    return stored(client.send(match_id, "corrections", changes=[change], confirm=""))


@pytest.mark.parametrize(
    ("game", "lines", "line", "warning"),
    [
        ("kds", "A start", "A holds 飯田, 飯田", "2 of 飯田"),
        ("kds", "A play 飯田", "A holds 飯田", "2 of 飯田"),
        ("kds", "A start\nA holds 飯田", "A move 飯田 > deck > hand", "2 of 飯田"),
        ("kds", "A start\nA holds 飯田", "A move 飯田 > deck > out", "2 of 飯田"),
        ("kds", "A start", "A holds 佐藤/instructor, 佐藤/support", "2 of 佐藤"),
        ("umi", "A start", "A holds イワシ, イワシ, イワシ, イワシ", "4 of イワシ"),
        ("umi", "A friend イワシ", "A holds イワシ, イワシ, イワシ", "4 of イワシ"),
    ],
)
def test_more_copies_than_a_deck_may_hold_are_asked_about(organiser, game, lines, line, warning):
    match_id = organiser.create(sheet(game, lines, FISH if game == "umi" else ""))
    warned, go_ahead = asked(organiser.send, match_id, line=line)
    assert f"Aoi would have {warning}, counting the hand" in warned
    stored(go_ahead())
    assert organiser.read(match_id)["breaches"] == []


@pytest.mark.parametrize(
    ("game", "header", "lines", "line"),
    [
        ("kds", "", "A start\nA holds 飯田", "A holds 飯田, 金野"),
        ("kds", "", "A start\nA holds 飯田", "A play 飯田"),
        ("kds", "", "A play 飯田", "B holds 飯田"),
        ("kds", "", "A start\nA holds 飯田, 飯田", "A play 飯田"),
        ("kds", "deck A: 飯田 x20", "A start", "A holds 飯田, 飯田"),
        ("umi", FISH, "A friend イワシ", "A holds イワシ, イワシ"),
    ],
)
def test_no_new_surplus_asks_nothing(organiser, game, header, lines, line):
    match_id = organiser.create(sheet(game, lines, header))
    stored(organiser.send(match_id, line=line, confirm=""))


def test_a_correction_is_asked_about_a_surplus_that_it_causes_later(organiser):
    match_id = organiser.create(sheet("kds", "A start\nA move 飯田 > deck > out"))
    changes = [{"insert_before": 2, "line": "A holds 飯田"}]
    assert "2 of 飯田" in asked(organiser.send, match_id, "corrections", changes=changes)[0]


def test_a_sheet_with_a_surplus_in_a_hand_is_queried(organiser):
    text = sheet("kds", "A holds 飯田, 飯田")
    assert [problem.message.code for problem in warnings_of(text)] == ["will.surplus-held"]
    assert "2 of 飯田" in asked(organiser.post, "/api/matches", sheet=text)[0]


def test_the_recorder_is_told_what_is_deduced_and_what_was_just_drawn(organiser):
    opening = "A holds 金野, 長尾, 徳光, 上野, 中村"
    match_id = organiser.create(sheet("kds", opening))
    assert [held(organiser, match_id, "A")[key] for key in ("coming", "leadUp")] == [1, ["A start"]]
    organiser.enter(match_id, "A start")
    assert held(organiser, match_id, "A")["drawn"] == 1
    listed = held(organiser, organiser.create(sheet("kds", f"{opening}\nA start", SIX)), "A")
    assert (len(listed["known"]), listed["unnamed"], listed["drawn"]) == (6, 0, 0)


def test_nobody_is_told_anothers_hand_or_list(organiser):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    match_id = aoi.create(sheet("kds", "A holds 金野\nA start", SIX))
    assert len(held(aoi, match_id, "A")["known"]) == 6
    assert [held(haru, match_id, "A")[key] for key in ("known", "listed")] == [[], None]


@pytest.mark.parametrize("ending", ["A concede", "result: B reported"])
def test_the_last_hand_undoes_no_confirmation(organiser, ending):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    match_id = aoi.create(sheet("kds", "A play 金野"))
    aoi.enter(match_id, ending)
    stored(haru.send(match_id, "confirm"))
    result = aoi.read(match_id)["result"]
    for player, seat in ((aoi, "A"), (haru, "B")):
        assert not held(player, match_id, seat)["last"]["isAnswered"]
        name_last(player, match_id, seat, "上野")
        assert held(player, match_id, seat)["last"]["isAnswered"]
    read = organiser.read(match_id)
    assert (read["result"], "unconfirmed" in read, read["needs_repair"]) == (result, False, False)


def test_the_last_hand_is_not_standing_by_the_result(organiser, spectator):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    match_id = aoi.create(sheet("kds", "A play 金野"))
    aoi.enter(match_id, "A concede")
    name_last(haru, match_id, "B", "上野")
    assert aoi.read(match_id)["unconfirmed"] == ["B"]
    assert "B holds 上野" in haru.lines(match_id)
    assert "B holds 上野" not in aoi.lines(match_id) + spectator.lines(match_id)


def test_the_last_hand_stays_closed_in_a_tournament_and_revises_nothing(organiser, spectator):
    event = Event(organiser, best_of=1)
    event.pair()
    scorer = event.scorer()
    match_id = event.play("A play 金野", "B concede", client=scorer)
    board = event.outcome(), event.flags()
    name_last(scorer, match_id, "A", "上野")
    assert (event.outcome(), event.flags()) == board
    assert "A holds 上野" not in spectator.lines(match_id)


def test_reopening_takes_back_the_ending_and_keeps_the_hand(organiser):
    match_id = organiser.create(sheet("kds", "A play 金野\nA concede"))
    name_last(organiser, match_id, "A", "上野")
    stored(organiser.send(match_id, "undo"))
    assert organiser.lines(match_id) == ["A start", "A play 金野", "A holds 上野"]


def test_a_card_played_in_the_winning_step_is_not_asked_for(organiser):
    header = "card: 卒業, support, { in_turn = [{ skill = 19 }, { academic = 10 }] }"
    match_id = organiser.create(sheet("kds", "A support 卒業", header))
    hand = held(organiser, match_id, "A")
    assert (hand["unnamed"], hand["known"], len(hand["last"]["known"])) == (5, [], 1)


def test_a_result_alone_has_no_hand_to_ask_for(organiser):
    match_id = organiser.create(sheet("kds", header="result: A"))
    assert [held(organiser, match_id, "A")[key] for key in ("last", "unnamed")] == [None, 0]
