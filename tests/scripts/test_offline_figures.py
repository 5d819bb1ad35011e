"""Whole simulated matches, tapped with no server: each figure is the reducer's, or unknown."""

import json
from random import Random

import pytest

from replay.narration.replay_json import table_json
from tests.fuzzing import TIMES
from tests.scripts.offline_play import (
    UNKNOWN,
    at_random,
    cut_off,
    drawn,
    falsehoods,
    figures,
    known_in_turn,
    of_bots,
    open_board,
    with_a_turn_missed,
    with_an_undo_first,
)
from tests.sheets import match_of, sheet

SEEDS = range(2 * TIMES)
both_games = pytest.mark.parametrize("game", ["kds", "umi"])


@pytest.fixture
def page(visit, organiser, game):
    return open_board(visit, organiser, game)


@pytest.fixture
def draw(page):
    """Gives what the board draws after each item of each run, having checked that none is false."""

    def checked(runs):
        readings = drawn(page, runs)
        assert [
            each for pair in zip(runs, readings, strict=True) for each in falsehoods(*pair)
        ] == []
        return readings

    return checked


@both_games
def test_bots_matches_stay_true_mostly_known_and_easy_to_tap(draw, game):
    played = [of_bots(game, seed) for seed in SEEDS]
    whole = [cut_off(match, taps, 0) for match, taps in played]
    late = [cut_off(match, taps, Random(len(taps)).randrange(len(taps))) for match, taps in played]
    readings = draw([*whole, *late])
    assert all(each["offersNext"] for of_run in readings for each in of_run[:-1])
    third = [k for pair in zip(whole, readings, strict=False) for _, k in known_in_turn(*pair, 3)]
    assert sum(third) / len(third) > 0.6


@both_games
@pytest.mark.parametrize("invents", [False, True], ids=["usual cards", "random scripts"])
def test_play_by_lot_stays_true_through_adjustments_gaps_and_an_undo(draw, game, invents):
    played = [at_random(game, seed, invents) for seed in SEEDS]
    draw(
        [
            with_an_undo_first(*each, Random(seed).randrange(2, len(each[1])))
            for seed, each in enumerate(played)
        ]
    )


@both_games
def test_recording_goes_on_truly_after_a_queued_catch_up(draw, game):
    runs = [with_a_turn_missed(cut_off(*of_bots(game, seed), 0), Random(seed)) for seed in SEEDS]
    assert any(item["route"] == "catch-up" for run in runs for item in run.items)
    draw(runs)


@both_games
@pytest.mark.parametrize("missed", [1, 3])
def test_a_catch_up_is_saved_as_lines_that_give_its_face_up_table(page, game, missed):
    write = """async ([stored, wanted]) =>
      (await importModule("record/sketched_state.js"))
        .linesToward(JSON.parse(stored), [], wanted)"""
    for seed in SEEDS:
        match, taps = of_bots(game, seed)
        first = [match.frames[at].before.turn for at in taps].index(2)
        run = cut_off(match, taps, first)
        wanted = table_json(next(table for table in run.tables if table.turn == 2 + missed))
        lines = page.evaluate(write, [json.dumps(run.stored), wanted])
        reached = table_json(match_of("\n".join([run.stored["desk"]["sheet"], *lines])).table)
        spec = match.cards.spec
        assert reached["turn"] == wanted["turn"]
        for seat in "AB":
            for zone in (spec.play, spec.pile):
                assert sorted(reached[seat][zone]) == sorted(wanted[seat][zone])
            assert all(reached[seat][track] == wanted[seat][track] for track in spec.tracks)


def unknown_after(draw, game, stored, tapped, header=""):
    """The figures that are not known, once those lines have been tapped with no server."""
    match = match_of(sheet(game, "\n".join([*stored, *tapped]), header))
    taps = [at for at, frame in enumerate(match.frames) if not frame.step.supplied]
    run = cut_off(match, taps, len(stored))
    shown = figures(match, match.table, draw([run])[0][-1])
    return sorted(each.name for each in shown if each.kind and each.shown == UNKNOWN)


RULINGS = {
    "plain cards": ([], ["A play 奥村", "A skill 奥村", "A end", "B play 飯田", "B end"], []),
    "a track that an effect moves": ([], ["A play 長尾", "A academic 長尾"], ["A skill"]),
    "a track that is set": ([], ["A play 長尾", "A set skill > 2", "A skill 長尾"], []),
    "a draw": ([], ["A play 徳光"], ["A deck", "A hand"]),
    "a lost janken": ([], ["A play 梨本", "A skill 梨本", "A choose lose"], []),
    "a won janken": (
        [],
        ["A play 梨本", "A skill 梨本", "A choose win"],
        ["A skill", "A 梨本 lesson"],
    ),
    "a boost of the whole side": (
        ["A support 永山"],
        ["A play 奥村", "A skill 奥村"],
        [],
    ),
    "a boost that the turn's end takes away": ([], ["A play 平間", "A end"], []),
    "protection": (
        ["A play 奥村", "A move 飯田 > hand > field", "A end"],
        ["B play 井関"],
        ["A pile", "A 飯田 in play"],
    ),
    "an effect that was booked before the network went": (
        ["A play 奥村", "A skill 奥村", "A support 小林"],
        ["A end", "B play 飯田"],
        ["A 奥村 resting"],
    ),
    "a question that was open when the network went": (
        ["A play 大柳"],
        ["A choose 上野"],
        [],
    ),
}


@pytest.mark.parametrize("game", ["kds"])
def test_doubt_reaches_what_an_effect_may_change_and_no_further(draw, game):
    found = {name: unknown_after(draw, game, *ruling[:2]) for name, ruling in RULINGS.items()}
    assert found == {name: unknown for name, (_, _, unknown) in RULINGS.items()}


@pytest.mark.parametrize("game", ["umi"])
def test_a_trap_casts_doubt_only_if_it_has_a_script(draw, game):
    cards = """
        card: サメ, 1
        card: ウニ, 1, trap, { text = "Draw a card." }
        card: エイ, 1, trap, { on_trap = [{ draw = 1 }] }
    """
    stored = ["A move サメ > hand > sea", "A end", "B end"]
    for trap, unknown in (("ウニ", []), ("エイ", ["B deck", "B hand"])):
        tapped = ["A attack サメ > player", f"B choose {trap}"]
        assert unknown_after(draw, game, stored, tapped, cards) == unknown
