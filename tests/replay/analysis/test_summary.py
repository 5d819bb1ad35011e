import pytest

from replay.analysis.chances import Swing
from replay.narration.summary import key_moments, luck_or_play
from schemas.model.header import Result

B_WON = Result("B", "graduated")


def review(errors, luck, last=0.0, judged=9, first=0.2, whole_hand=True):
    seats = {"A": {"errors": errors, "luck": luck}, "B": {"errors": 0.05, "luck": -luck}}
    return {
        "decisions": [{"seat": "A", "whole_hand": whole_hand}],
        "seats": {s: e | {"judged": judged} for s, e in seats.items()},
        "chances": [first, last],
        "not_judged": [],
    }


@pytest.mark.parametrize(
    ("found", "code"),
    [
        (review(0.5, -0.05), "by-play"),
        (review(0.06, -0.5), "by-luck"),
        (review(0.06, -0.5, whole_hand=False), "hand-unknown"),
        (review(0.3, -0.25), "by-both"),
        (review(0.06, -0.04), "uphill"),
        (review(0.13, -0.04, first=0.62), "close"),
        (review(0.5, 0, last=0.6), "still-open"),
        (review(0.5, 0, judged=1), "too-few"),
    ],
)
def test_what_decided_it(found, code):
    assert luck_or_play(found, B_WON)[0].code == f"summary.{code}"


def test_the_losers_errors_matter_most_and_come_in_order():
    errors = [("B", 1, 0.2), ("A", 2, 0.08), ("A", 3, 0.3), ("A", 4, 0.07)]
    decisions = [
        {"seat": seat, "turn": turn, "step": 10 * turn, "loss": loss, "grade": "mistake"}
        for seat, turn, loss in errors
    ]
    assert key_moments({"decisions": decisions}, [Swing(3, 31, 0.9, 0.1)], B_WON) == decisions[1:]
