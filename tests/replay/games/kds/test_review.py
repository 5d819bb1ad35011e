from random import Random
from statistics import fmean

import pytest

from replay import replay_sheets
from replay.analysis.chances import chances_of, face_up_chance, turning_points
from replay.analysis.missed_wins import missed_wins
from replay.editing.transcribe import transcribe
from replay.engine.simulation import simulate
from replay.match.audience import ORGANISER
from replay.narration.replay_json import replay_json
from replay.rules.reducer import apply
from schemas.notation.sheets import read_sheets
from tests.references import KDS_FILES, kds_text, needs_references
from tests.sheets import kds
from web.views.replay import missed_wins_json

NEARLY = "A start\nA set academic > 10\nA set skill > {}\n"
THEN_LOSES = "\nA end\nA concede"


def missed(lines, header=""):
    match = kds(lines, header).match
    found = missed_wins_json(match, "en", match.may_be_judged_for(ORGANISER))
    return [(each["turn"], each["line"]) for each in found]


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


def test_sea_friends_gets_no_estimate_and_no_missed_wins():
    match = next(simulate("umi", 1, Random(0)))
    assert not any("win_chance" in turn for turn in replay_json(match)["turns"])
    assert list(missed_wins(match)) == []


@needs_references
def test_the_chance_foretells_another_engines_matches():
    """Always answering 50% would score 0.25. Those bots play at random, as the engine does not."""
    replays = [replay for name in KDS_FILES for replay in replay_sheets(kds_text(name))]
    errors = [t["win_chance"] - (r["result"]["winner"] == "A") for r in replays for t in r["turns"]]
    assert fmean(error**2 for error in errors) <= 0.21


def test_the_biggest_swing_is_a_turning_point_but_a_concession_is_not():
    match = kds("A end\nB set skill > 18\nB end\nA end\nB concede").match
    swings = turning_points(match, chances_of(match))
    biggest = max(swings, key=lambda swing: abs(swing.after - swing.before))
    assert (biggest.turn, biggest.step) == (2, 3)


def test_a_gain_is_put_down_to_what_was_done_and_not_to_ending_the_turn():
    match = kds("A play 金野\nA end\nB end").match
    (swing,) = turning_points(match, [0.5, 0.5, 0.6, 0.8, 0.8])
    assert match.frames[swing.step - 1].step.action.verb == "play"


def test_a_small_swing_is_no_turning_point():
    match = kds("A end\nB end\nA end\nB end").match
    assert [swing.turn for swing in turning_points(match, [0.5, 0.5, 0.45, 0.46, 0.3, 0.3])] == [3]


@pytest.mark.parametrize("header", ["tantou A: 小田", "card: 新人, tantou\ntantou A: 新人"])
def test_the_line_has_no_needless_action(header):
    found = missed(NEARLY.format(15) + "A play 金野\nA academic 金野" + THEN_LOSES, header)
    assert found == [(1, ["A skill 金野"])]


@pytest.mark.parametrize(
    "script",
    [
        'ability = [{ move = { pick = "ask", from = "out", to = "field" } }]',
        'ability = [{ draw = { by = 20, side = "enemy" } }]',
        'ability = [{ move = { to = "out" } }], on_leave = [{ skill = 4 }]',
    ],
)
def test_the_bound_does_not_cut_a_win_by_a_users_script(script):
    lines = NEARLY.format(15) + "A move 金野 > deck > out\nA play 新人" + THEN_LOSES
    ((_, line),) = missed(lines, f"card: 新人, instructor, 1, 0, {{ {script} }}")
    assert line[0] == "A ability 新人"


def test_teaching_the_wrong_track_misses_a_win():
    assert missed(NEARLY.format(15) + "A play 金野\nA academic 金野" + THEN_LOSES) == [
        (1, ["A skill 金野"])
    ]


def test_a_win_that_needs_the_tantou_first_is_found():
    found = missed(NEARLY.format(14) + "A play 金野\nA skill 金野" + THEN_LOSES, "tantou A: 小田")
    assert found == [(1, ["A tantou", "A choose 金野", "A skill 金野"])]


def test_a_win_by_a_turn_end_trigger_is_found():
    lines = NEARLY.format(15) + "A play 浜田\nA wait 浜田\nA end\nA choose academic\nA concede"
    assert missed(lines) == [(1, ["A skill 浜田", "A end", "A choose skill"])]


@pytest.mark.parametrize(
    ("skill", "found"), [(15, [(1, ["A skill 梨本", "A choose lose"])]), (13, [])]
)
def test_a_win_must_not_hang_on_janken(skill, found):
    assert missed(NEARLY.format(skill) + "A play 梨本\nA wait 梨本" + THEN_LOSES) == found


@pytest.mark.parametrize(
    "lines",
    [
        "A holds 金野" + THEN_LOSES,  # The card was not face up.
        "A play 金野\nA skill 金野",  # It was won.
        "A play 金野\nA set skill > 5" + THEN_LOSES,  # The table had been written down wrongly.
        "A play 金野\nresult: B time",  # The turn was never played out.
        "A play 金野\nB concede",
        "A play 金野\nA end",  # The match is still being played.
    ],
)
def test_these_are_not_missed_wins(lines):
    assert missed(NEARLY.format(15) + lines) == []


def test_the_search_is_bounded_on_a_table_with_very_many_lines(monkeypatch):
    tried = []
    monkeypatch.setattr(
        "replay.analysis.missed_wins.apply", lambda *args: tried.append(1) or apply(*args)
    )
    crowd = "A move 新人 > deck > field\n" * 14
    script = "card: 新人, instructor, 1, 1, { ability = [{ boost = 9 }] }"
    assert missed(f"A start\n{crowd}A end\nA concede", script) == []
    assert 0 < len(tried) <= 1500


@needs_references
def test_every_line_that_is_shown_does_win():
    found = 0
    for typed in read_sheets(kds_text("listed")):
        match = transcribe(typed).match
        for win in missed_wins(match):
            table = match.frames[win.step - 1].table
            for action in win.line:
                table, _, breaches, _ = apply(table, action, 0)
                assert not breaches
            assert table.result.winner == win.seat
            found += 1
    assert found > 20  # Those bots play at random.
