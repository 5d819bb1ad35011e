"""`position.lines_to`: the lawful ways to a table within one turn."""

from itertools import pairwise

import pytest

import replay
from replay.catching_up import search
from replay.catching_up.ways import BUDGET
from schemas import Refusal
from tests.missed_turns import has, played, turn_starts
from tests.references import kds_text, needs_references
from tests.sheets import facing, sheet


def position(lines, header="", game="kds"):
    return next(replay.read_matches(sheet(game, lines, header))).position()


def test_the_new_card_and_the_track_give_the_turn():
    ways = position("A start").lines_to({"turn": 2, "A": {"field": ["長尾"], "skill": 6}})
    assert ways[0] == ["A play 長尾", "A skill 長尾", "A end"]


def test_a_whole_table_of_the_replay_is_taken_as_it_is():
    match = next(replay.read_matches(sheet("kds", "A play 片岡\nA choose win\nA end")))
    wanted = match.json()["turns"][1]
    assert {"win_chance", "active"} <= wanted.keys()
    assert match.position(1).lines_to(wanted)[0] == ["A play 片岡", "A choose win", "A end"]


def test_the_turn_is_ended_only_if_that_is_wanted():
    start = position("A start")
    assert start.lines_to({})[0] == []
    assert start.lines_to({"A": {"field": ["奥村"]}})[0] == ["A play 奥村"]
    assert start.lines_to({"active": "B"}) == [["A end"]]
    assert start.lines_to({"B": {"hand": 6}})[0] == ["A end"]


def test_the_set_up_is_left_by_starting():
    assert position("").lines_to({"turn": 1}) == [["A start"]]


@pytest.mark.parametrize("wanted", [{"turn": 0}, {"turn": 3}, {"turn": 2, "active": "A"}])
def test_no_way_leaves_the_present_turn(wanted):
    assert position("A start").lines_to(wanted) == []


def test_a_finished_match_has_only_its_own_table():
    over = position("A start\nA concede")
    assert (over.lines_to({"turn": 1}), over.lines_to({"turn": 2})) == ([[]], [])


def test_what_was_not_mentioned_is_left_alone():
    ways = position(facing("奥村 徳光", "金野")).lines_to({"turn": 2, "A": {"skill": 3}})
    assert ways[0] == ["A skill 奥村", "A end"]


def test_an_unseen_discard_is_not_given_a_name():
    ways = position("A start").lines_to({"turn": 2, "A": {"field": ["大柳"]}})
    assert ways[0] == ["A play 大柳", "A choose ?", "A end"]


def test_the_tantou_is_likelier_than_a_card_that_nobody_saw():
    ways = position(facing("奥村"), "tantou A: 久慈").lines_to({"A": {"skill": 4}})
    assert ways[0] == ["A tantou", "A choose 奥村", "A skill 奥村"]


def test_a_card_is_guessed_only_from_those_that_the_list_allows():
    start = position("A start", "deck A: 奥村 x19, クランク")
    assert start.lines_to({"A": {"skill": 1}})[0] == ["A support クランク", "A choose lose"]
    assert start.lines_to({"A": {"academic": 1}}) == []


def test_the_defender_may_play_a_support_in_the_battle():
    wanted = {"turn": 2, "A": {"field": []}, "B": {"field": ["平間"], "out": ["上野"]}}
    assert position(facing("奥村", "平間")).lines_to(wanted)[0] == [
        *("A battle 奥村 > 平間", "B support 上野", "A resolve", "A end")
    ]


def test_a_name_in_the_pile_may_be_a_support_that_shares_it_with_an_instructor():
    wanted = {"turn": 2, "A": {"field": ["奥村"], "rested": [], "skill": 3, "out": ["佐藤"]}}
    way = position(facing("奥村")).lines_to(wanted)[0]
    assert sorted(way) == ["A choose 奥村", "A end", "A skill 奥村", "A support 佐藤"]


def test_a_way_may_win_the_match():
    start = position(facing("奥村") + "A set academic > 10\nA set skill > 17")
    (way, *_) = start.lines_to({"A": {"skill": 19}})
    assert played(start, way).result == ("A", "graduated")


def test_a_lost_life_and_the_friend_that_paid_for_a_card_are_unseen():
    start = position(
        "A friend ?\nA deploy エビ\nA end\nB end", "card: エビ, 1\ncard: フグ, 2", "umi"
    )
    assert start.lines_to({"turn": 4, "A": {"sea": ["フグ", "エビ"]}, "B": {"deck": 9}})[0] == [
        *("A friend ?", "A deploy フグ", "A attack エビ > player", "A resolve", "B choose ?"),
        "A end",
    ]


def test_a_hopeless_search_gives_up_within_its_budget(monkeypatch):
    tried, carry_out = [], search.carry_out
    monkeypatch.setattr(search, "carry_out", lambda *step: tried.append(1) or carry_out(*step))
    start = position(facing("奥村 徳光 平間 長尾 金野", "前田 及川 伊藤"))
    assert start.lines_to({"turn": 2, "B": {"skill": 9}}) == []
    assert BUDGET / 3 < len(tried) <= BUDGET


@pytest.mark.parametrize(
    ("wanted", "code", "named"),
    [
        (None, "wanted.not-an-object", "wanted"),
        ({"B": ["長尾"]}, "wanted.not-an-object", "B"),
        ({"C": {}}, "wanted.unknown-key", "C"),
        ({"A": {"sea": []}}, "wanted.unknown-key", "field"),
        ({"turn": "2"}, "wanted.not-a-number", "turn"),
        ({"A": {"hand": True}}, "wanted.not-a-number", "A.hand"),
        ({"A": {"skill": 20}}, "wanted.not-a-number", "19"),
        ({"A": {"field": "長尾"}}, "wanted.not-names", "A.field"),
        ({"A": {"out": [None]}}, "wanted.not-names", "A.out"),
        ({"active": "Aoi"}, "not-a-seat", "Aoi"),
        ({"A": {"out": ["長屋"]}}, "unknown-card", "長屋"),
        ({"A": {"field": ["上野"]}}, "wrong-kind", "上野"),
        ({"A": {"field": ["?"]}}, "unseen-in-play", "field"),
        ({"A": {"field": [], "rested": ["長尾"]}}, "wanted.rested-not-in-play", "長尾"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(wanted, code, named):
    with pytest.raises(Refusal) as caught:
        position("A start").lines_to(wanted)
    assert caught.value.code == code
    assert named in str(caught.value)


@needs_references
@pytest.mark.parametrize("name", ["unlisted", "holds"])
def test_the_turns_of_a_reference_match_are_found(name):
    starts = turn_starts(next(replay.read_matches(kds_text(name))))
    for before, after in pairwise(starts):
        assert has(played(before, before.lines_to(after.json())[0]).json(), after.json())
