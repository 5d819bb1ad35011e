"""A choice among cards with unscripted text is judged where the text cannot matter."""

import pytest

from tests.replay.analysis.reviewing import causes, decision, graded, reviewed

CARDS = """
card: エビ, 1, { text = "?" }
card: イカ, 2, { text = "?" }
card: タコ, 3, { text = "?" }
card: フグ, 2, trap
card: カニ, 2
card: サメ, 5
"""


def at_sea(ours, theirs, hand, lines):
    """The review of A's second turn, which begins with these seas, three friends and that hand."""
    start = [f"A move {name} > deck > sea" for name in ours.split()]
    start += [f"B move {name} > hand > sea" for name in theirs.split()]
    start += ["A move ? > hand > friends"] * (5 - len(hand.split()))
    start += ["A start", "A friend ?", "A end", "B friend ?", "B end"]
    start += [f"A holds {', '.join(hand.split())}"] * bool(hand)
    return reviewed("\n".join([*start, lines]), CARDS, "umi")


def test_a_plain_error_is_graded_though_both_lines_deploy_a_card_with_text():
    found = at_sea("", "カニ", "タコ エビ", "A friend エビ\nA deploy タコ\nA end")
    assert decision(found, "A friend エビ")["best"] == "A draw" and "A friend エビ" in graded(found)


def test_an_attack_whose_text_did_nothing_is_judged():
    found = at_sea(
        "イカ", "サメ", "", "A draw\nA holds カニ\nA deploy カニ\nA attack イカ > サメ\nA end"
    )
    assert decision(found, "A attack イカ > サメ")["loss"] > 0


def test_an_attack_whose_text_did_something_is_not_judged_and_is_no_correction():
    lines = "A draw\nA holds カニ\nA deploy カニ\nA attack イカ > サメ\nA boost イカ > +4\nA end"
    found = at_sea("イカ", "サメ", "", lines)
    assert causes(found)["A attack イカ > サメ"] == "unscripted"
    assert "adjusted" not in causes(found).values()


@pytest.mark.parametrize("line", ["A deploy エビ", "A friend タコ"])
def test_which_card_with_text_was_spent_is_not_graded(line):
    assert line not in graded(at_sea("", "カニ", "エビ タコ", line))


def test_a_traps_text_cannot_matter_in_the_hand_or_the_sea():
    found = at_sea("フグ", "", "フグ", "A deploy フグ\nA attack フグ > player")
    assert "unscripted" not in causes(found).values()


def test_a_friends_text_explains_no_adjustment():
    found = at_sea("", "", "タコ サメ", "A friend タコ\nA move サメ > hand > sea")
    assert causes(found)["A friend タコ"] == "adjusted"
