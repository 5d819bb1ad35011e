from random import Random
from statistics import fmean

import pytest

from replay import replay_sheets
from replay.analysis.chances import chances_of, face_up_chance, turning_points
from replay.engine.simulation import simulate
from replay.narration.replay_json import replay_json
from tests.references import KDS_FILES, kds_text, needs_references
from tests.sheets import kds


def test_the_chance_follows_the_race_and_favours_neither_seat():
    ahead = kds("A start\nA set skill > 15").table
    mirrored = ahead.copy()
    mirrored.sides, mirrored.active = {"A": ahead.sides["B"], "B": ahead.sides["A"]}, "B"
    assert face_up_chance(ahead) > 0.8 > face_up_chance(kds("A start").table)
    assert face_up_chance(mirrored) == pytest.approx(1 - face_up_chance(ahead))


def test_the_chance_is_the_reviews_where_no_hand_is_known():
    played = kds("A set skill > 9\nA end\nB end")
    reviews = [chances_of(played.match)[step] for step, _ in played.match.turn_starts]
    assert [turn["win_chance"] for turn in played.json["turns"]] == pytest.approx(reviews, abs=2e-4)


def test_the_chance_neither_looks_ahead_nor_at_secrets():
    lines = "A play 金野\nA skill 金野\nA end\n"
    plain = kds(lines).json["turns"]
    knowing = kds(f"A start\nA holds 金野, 大柳\n{lines}B concede", "deck A: 金野, 大柳, 上野 x18")
    assert [turn["win_chance"] for turn in knowing.json["turns"]] == [
        t["win_chance"] for t in plain
    ]


def test_sea_friends_gets_no_estimate_during_play():
    match = next(simulate("umi", 1, Random(0)))
    assert not any("win_chance" in turn for turn in replay_json(match)["turns"])


@needs_references
def test_the_chance_foretells_another_engines_matches():
    """Always answering 50% would score 0.25. Those bots play at random, as the engine does not."""
    replays = [replay for name in KDS_FILES for replay in replay_sheets(kds_text(name))]
    errors = [t["win_chance"] - (r["result"]["winner"] == "A") for r in replays for t in r["turns"]]
    assert fmean(error**2 for error in errors) <= 0.21


def test_the_biggest_swing_is_a_turning_point_but_a_concession_is_not():
    match = kds("A play 金野\nA end\nB play 長尾\nB end\nA play 飯田\nA concede").match
    (swing,) = turning_points(match, [0.5, 0.5, 0.5, 0.5, 0.8, 0.8, 0.8, 0.0])
    assert (swing.turn, swing.step) == (2, 4)


def test_a_gain_is_put_down_to_what_was_done_and_not_to_ending_the_turn():
    match = kds("A play 金野\nA end\nB end").match
    (swing,) = turning_points(match, [0.5, 0.5, 0.6, 0.8, 0.8])
    assert match.frames[swing.step - 1].step.action.verb == "play"


def test_a_small_swing_is_no_turning_point():
    match = kds("A play 金野\nA end\nB end\nA end").match
    assert [swing.turn for swing in turning_points(match, [0.5, 0.5, 0.5, 0.45, 0.46, 0.3])] == [3]
