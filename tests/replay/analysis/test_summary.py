import pytest

from replay.narration.summary import chances_around, luck_or_play
from schemas.model.header import Result

B_WON = Result("B", "graduated")


def review(errors, luck, last=0.0, judged=9, first=0.2, **decision):
    usual = {"seat": "A", "line": "A play 金野", "turn": 3, "kind": None, "whole_hand": True}
    return {
        "decisions": [usual | {"grade": "mistake"} | decision] * judged,
        "seats": {"A": {"errors": errors, "luck": luck}, "B": {"errors": 0.05}},
        "chances": [first, last],
        "not_judged": [],
    }


@pytest.mark.parametrize(
    ("found", "code"),
    [
        (review(0.5, -0.05), "by-play"),
        (review(0.5, -0.05, grade=None), "by-small-things"),
        (review(0.06, -0.5), "by-luck"),
        (review(0.06, None, whole_hand=False), "hand-unknown"),
        (review(0.06, None), "luck-unknown"),
        (review(0.06, -0.5, line="A end"), "only-passed"),
        (review(0.06, -0.5, kind="missed-win"), "missed-win"),
        (review(0.3, -0.25), "by-both"),
        (review(0.06, -0.04), "uphill"),
        (review(0.13, -0.04, first=0.62), "close"),
        (review(0.5, 0, last=0.6), "still-open"),
        (review(0.5, 0, judged=1), "too-few"),
    ],
)
def test_what_decided_it(found, code):
    assert [each.code for each in luck_or_play(found, B_WON)] == [f"decided.{code}"]


@pytest.mark.parametrize(
    ("chance", "loss", "percents"), [(0.62, 0.17, (62, 45)), (1, 0.002, (100, 99))]
)
def test_only_a_certainty_is_shown_as_one(chance, loss, percents):
    assert chances_around({"chance": chance, "loss": loss}) == percents


@pytest.mark.parametrize(
    ("lack", "code"), [("depends-on-hand", "hand-unknown"), ("unscripted", "unjudged")]
)
def test_the_seat_whose_record_hides_the_luck_is_named(lack, code):
    found = review(0.06, None) | {"not_judged": [{"seat": "B", "line": "B end", "code": lack}]}
    (told,) = luck_or_play(found, B_WON)
    assert (told.code, told.params) == (f"decided.{code}", {"seat": "B"})
