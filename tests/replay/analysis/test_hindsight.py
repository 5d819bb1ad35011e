from collections import Counter
from random import Random

import pytest

from replay.analysis.hindsight import hands_of
from replay.analysis.moments import moments_of
from replay.editing.transcribe import transcribe
from replay.engine.dealer import Dealer
from replay.engine.simulation import simulate
from replay.games import GAMES
from schemas.notation.sheets import read_sheets
from tests.own_hand import WAYS, dealt, own_record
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


SIX = "deck A: 金野, 長尾, 徳光, 上野, 中村, 岩瀬"
OPENING = "A holds 寺島, 金野, 長尾, 上野, 中村\nA start\nA play 寺島"  # Draws 3, and buries 2.


def certain(played, seat="A", step=-1):
    return sorted(names(hands_of(played.match, seat)[step].certain))


def test_a_list_that_leaves_only_one_card_names_it():
    played = kds("A holds 金野, 長尾, 徳光, 上野, 中村\nA start", SIX)
    assert certain(played) == sorted(["金野", "長尾", "徳光", "上野", "中村", "岩瀬"])
    assert "岩瀬" not in certain(played, step=1)


def test_the_card_that_is_turned_over_last_was_never_in_the_hand():
    header = "card: イワシ, 1\ncard: タコ, 1\ncard: カニ, 1\ndeck A: イワシ x3, タコ x3, カニ"
    match = match_of(sheet("umi", "A start\nA move カニ > deck > friends", header))
    assert sorted(names(hands_of(match, "A")[0].certain)) == ["イワシ"] * 3 + ["タコ"] * 3


def test_with_no_list_a_partly_named_hand_gains_no_card():
    assert certain(kds("A start\nB holds 上野"), "B") == ["上野"]


def test_a_card_that_is_held_at_the_end_was_not_the_one_put_under_the_deck():
    later = "\nA end\nB end\nA end\nB end\nA holds 金野, 上野"
    assert certain(kds(OPENING), step=3) == []
    assert certain(kds(OPENING + later), step=3) == ["上野", "金野"]


def test_a_buried_card_may_be_drawn_again_once_the_deck_is_shuffled():
    later = "\nA move 寺島 > field > deck\nA end\nB end\nA holds 金野"
    assert certain(kds(OPENING + later), step=3) == []


def test_the_review_judges_on_the_cards_that_were_deduced():
    played = kds("A holds 金野, 長尾, 徳光, 上野, 中村\nA start\nA play 金野", SIX)
    *_, choice = moments_of(played.match)
    assert (choice.step, choice.knows_hand) == (3, True)


def test_a_record_that_breaks_its_list_is_not_counted():
    assert certain(kds("A start\nA holds 飯田 !", SIX)) == ["飯田"]


@pytest.mark.parametrize("game", ["kds", "umi"])
@pytest.mark.parametrize("way", WAYS[1:])
def test_what_is_deduced_from_a_players_own_record_is_true(game, way):
    for seed in range(12):
        played, seat = dealt(game, seed), "AB"[seed % 2]
        record, numbers = own_record(played, seat, way, is_listed=seed % 3 > 0)
        hands = hands_of(record, seat)
        for step, number in enumerate(numbers):
            assert Counter(hands[number].certain) <= played.true(seat, step), (seed, step)


MISSED = "A holds 金野, 上野\nA start\nA end\nB holds 長尾, 徳光\nB missed\n"


def test_a_worked_out_step_proves_only_a_card_that_was_then_in_play():
    hands = hands_of(kds(MISSED + "? B support 永山\n? B play 飯田\nB end").match, "B")
    assert [names(hand.certain) for hand in hands[5:]] == [[], ["飯田"], [], []]
    assert all("永山" not in names(hand.maybe) for hand in hands)


def test_my_hand_stays_known_through_the_opponents_missed_turn():
    assert certain(kds(MISSED + "? B play 飯田\nB end")) == ["上野", "金野"]


def test_nothing_is_counted_from_a_worked_out_turn():
    played = kds("A start\nA missed\n? A move 上野 > hand > out\nA end", SIX)
    assert (len(certain(played, step=1)), certain(played)) == (6, [])
