"""A correction never quietly changes which copy was meant, yet a line put back heals the match."""

from random import Random

import pytest

from replay.engine.simulation import simulate
from tests.replay.correcting import corrected, insert, lines, replace, retract, unfit
from tests.replay.games.umi.sea import umi
from tests.sheets import essence, kds

ENTER = "A move イルカ > deck > sea"
LEAVE = "A move イルカ > sea > deck"
TWO = [ENTER, ENTER, "A boost イルカ#1 > +1", "A boost イルカ#2 > +2"]


def sea(*steps):
    return umi("\n".join(steps)).match


def powers(match, seat="A"):
    return [piece.stat("power") for piece in match.table.sides[seat].play]


def test_a_copy_inserted_earlier_renumbers_the_later_steps():
    after = corrected(sea(*TWO), insert(1, ENTER))
    assert powers(after) == [3, 4, 5]
    assert lines(after)[3:] == ["A boost イルカ#2 > +1", "A boost イルカ#3 > +2"]


@pytest.mark.parametrize(("step", "left", "lost"), [(1, [5], [2]), (2, [4], [3])])
def test_the_steps_of_a_retracted_copy_do_not_pass_to_the_other(step, left, lost):
    after = corrected(sea(*TWO), retract(step))
    assert (powers(after), unfit(after)) == (left, lost)


def test_nor_when_the_other_has_been_typed_again():
    after = corrected(sea(*TWO), retract(1), replace(2, ENTER))
    assert (powers(after), unfit(after)) == ([5], [2])


def test_nor_to_a_copy_that_now_stays_in_the_sea():
    after = corrected(sea(ENTER, LEAVE, ENTER, "A boost イルカ > +1"), retract(2), retract(3))
    assert (powers(after), unfit(after)) == ([3], [2])


def test_the_steps_of_a_copy_that_leaves_sooner_do_not_pass_to_an_inserted_one():
    after = corrected(sea(ENTER, "A boost イルカ > +1"), insert(2, ENTER), insert(2, LEAVE))
    assert (powers(after), unfit(after)) == ([3], [4])


def test_one_copy_put_back_does_not_stand_for_two():
    after = corrected(corrected(sea(*TWO), retract(1), retract(2)), insert(1, ENTER))
    assert (powers(after), unfit(after)) == ([4], [3])
    assert essence(corrected(after, insert(2, ENTER))) == essence(sea(*TWO))


def test_copies_put_back_on_both_sides_heal_their_own():
    theirs = [line.replace("A", "B") for line in TWO]
    before = sea(*TWO, *theirs)
    broken = corrected(before, retract(1), retract(5))
    assert essence(corrected(broken, insert(1, ENTER), insert(4, theirs[0]))) == essence(before)


def test_a_copy_may_be_put_back_by_another_route():
    after = corrected(sea(*TWO), retract(2), insert(3, "A move イルカ > hand > sea"))
    assert (powers(after), unfit(after)) == ([4, 5], [])


def test_where_a_deck_has_one_of_each_card_the_name_is_enough():
    steps = ["A play 金野", "A move 金野 > field > out", "A move 金野 > out > field", "A rest 金野"]
    after = corrected(kds("\n".join(steps)).match, retract(3), retract(4))
    assert lines(after) == ["A start", "A play 金野", "A rest 金野"]


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_any_step_retracted_and_inserted_again_heals_the_match(game):
    (match,) = simulate(game, 1, Random(4))
    whole = essence(match)
    for step, line in enumerate(lines(match), 1):
        healed = corrected(corrected(match, retract(step)), insert(step, line))
        assert essence(healed) == whole, (step, line)
