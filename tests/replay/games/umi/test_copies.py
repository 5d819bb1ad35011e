"""Which of several copies in the sea a name means."""

from replay.editing.sheet_writer import write_sheet
from tests.replay.games.umi.sea import afloat, umi
from tests.sheets import breach, impossible

THREE = afloat("イルカ サメ イルカ イルカ")


def resting(table, seat="A"):
    return [place for place, piece in enumerate(table.table.sides[seat].play, 1) if piece.resting]


def test_a_number_counts_that_seats_copies_from_the_oldest():
    assert resting(umi(THREE + "A attack イルカ#2 > player")) == [3]


def test_a_number_counts_only_the_copies_now_there():
    assert resting(umi(THREE + "A move イルカ#1 > sea > hand\nA rest イルカ#2")) == [3]


def test_a_number_past_the_last_copy_is_impossible():
    assert impossible(umi, THREE + "A rest イルカ#4") == "no-such-copy"


def test_a_bare_name_means_the_oldest_for_which_the_line_is_lawful():
    assert resting(umi(THREE + "A rest イルカ#1\nA attack イルカ > player")) == [1, 3]


def test_a_number_is_taken_at_its_word():
    assert breach(umi, THREE + "A rest イルカ#1\nA attack イルカ#1 > player") == ["card-resting"]


def test_with_no_lawful_copy_a_bare_name_means_the_oldest():
    lines = afloat("イルカ イルカ", "カニ") + "A attack イルカ > player !"
    assert resting(umi(lines)) == [1]


def test_a_bare_target_means_the_oldest_that_may_be_attacked():
    lines = afloat("イルカ", "カニ カニ") + "B rest カニ#1\nA attack イルカ > カニ\nA resolve"
    assert umi(lines, "option: guards-must-be-ready").seat("B").rested == ["カニ"]
    assert umi(lines).seat("B").rested == []


def test_export_numbers_a_card_whenever_there_are_copies():
    lines = afloat("イルカ イルカ", "サメ") + "A attack イルカ > サメ\nA attack イルカ > サメ"
    written = write_sheet(umi(lines).match)
    assert "A attack イルカ#1 > サメ\nA resolve\nA attack イルカ > サメ\n" in written
