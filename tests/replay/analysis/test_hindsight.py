from collections import Counter
from random import Random

import pytest

from replay.analysis.hindsight import hands_of
from replay.editing.transcribe import transcribe
from replay.engine.dealer import Dealer
from replay.engine.simulation import simulate
from replay.games import GAMES
from schemas.notation.sheets import read_sheets
from tests.references import kds_text, needs_references
from tests.sheets import kds, match_of, sheet


def names(keys):
    return [key.partition("/")[0].upper() for key in keys]


def test_a_card_is_certain_back_to_the_last_draw_and_a_maybe_before_it():
    hands = hands_of(kds("A end\nB end\nA play 金野\nA support S字").match, "A")
    assert [names(hand.certain) for hand in hands[2:]] == [[], ["S字", "金野"], ["S字"], []]
    assert names(hands[2].maybe) == ["金野", "S字"]


def test_a_mulligan_hides_the_hand_before_it():
    before, after, *_ = hands_of(kds("A mulligan\nA play 金野").match, "A")
    assert (before.certain, before.maybe, names(after.maybe)) == ([], [], ["金野"])


def test_of_three_copies_played_after_one_draw_two_were_there():
    lines = (
        "A start\nA draw\nA friend イワシ\nA move イワシ > hand > sea\nA move イワシ > hand > sea"
    )
    hands = hands_of(match_of(sheet("umi", lines, "card: イワシ, 1")), "A")
    assert (names(hands[1].certain), names(hands[1].maybe)) == (["イワシ"] * 2, ["イワシ"])


def test_a_card_in_play_is_not_thought_to_be_in_the_hand_that_it_later_returns_to():
    hands = hands_of(
        kds("A play 金野\nA move 金野 > field > hand\nA end\nB end\nA play 金野").match, "A"
    )
    assert (hands[2].certain, hands[2].maybe, names(hands[3].table)) == ([], [], ["金野"])


def test_only_the_seat_that_looked_has_seen_the_hand():
    match = kds("A play 瀧本\nB holds 金野, 上野\nA end\nB holds 長尾").match
    hand = hands_of(match, "B")[-1]
    assert (hand.table, names(hand.enemy)) == ([], ["金野", "上野"])
    assert names(hand.certain) == ["金野", "上野", "長尾"]


@needs_references
def test_what_is_called_certain_never_contradicts_the_true_hands():
    proved = 0
    for typed in read_sheets(kds_text("holds")):
        frames = transcribe(typed).match.frames
        typed.actions = [line for line in typed.actions if line.action.verb != "holds"]
        hands = {seat: hands_of(transcribe(typed).match, seat) for seat in "AB"}
        step = 0
        for frame in frames:
            if frame.step.action.verb != "holds":
                step += 1
                continue
            certain = Counter(hands[frame.step.action.seat][step].certain)
            assert certain <= Counter(card.id for card in frame.values[0])
            proved += certain.total()
    assert proved > 1000  # About one card in each of the 1,047 hands, so the check has teeth.


@pytest.mark.parametrize("game", GAMES)
def test_at_every_step_it_agrees_with_the_dealers_real_cards(game, monkeypatch):
    real, next_action = [], Dealer.next_action

    def watching(dealer, table):
        real.append({seat: Counter(c.id for c in dealer.zones[seat]["hand"]) for seat in "AB"})
        return next_action(dealer, table)

    monkeypatch.setattr(Dealer, "next_action", watching)
    for match in simulate(game, 25, Random(1)):
        for seat in "AB":
            for hand, true in zip(hands_of(match, seat), real, strict=False):
                assert Counter(hand.table) <= Counter(hand.certain) <= true[seat]
        real.clear()


def test_nothing_is_proved_across_a_step_that_could_not_be_applied():
    lines = "A start\nA holds 上野\n~ A move ? > deck > hand\nA play 金野"
    *_, before, after, _ = hands_of(kds(lines).match, "A")
    assert (names(before.certain), names(before.maybe)) == (["上野"], ["金野"])
    assert names(after.certain) == ["金野"]


@pytest.mark.parametrize("denial", ["A play 金野\nA play 長尾 !", "A holds 金野, 長尾 !"])
def test_a_holds_that_a_later_step_disproves_is_certain_nowhere(denial):
    match = kds(f"A holds 上野, 中村, 岩瀬, 森田, 白浜\nA start\n{denial}").match
    _, held, drawn, *_ = hands_of(match, "A")
    assert (held.certain, sorted(names(drawn.certain))) == ([], ["金野", "長尾"])
    assert "上野" in names(held.maybe)
