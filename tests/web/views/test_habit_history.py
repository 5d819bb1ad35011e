"""A player's habits from match to match, and which matches an accuracy chart compares."""

import pytest

from web.views.habit_history import Reviewed, Sitting, habit_histories
from web.views.lessons import choices_by_cause, shown_accuracy
from web.views.progress import GameProgress

HABIT = "tantou-unused"


def match(sign="-", accuracy=None, is_practice=False):
    """`x` is the habit, `o` an occasion without it, and `-` a record that shows neither."""
    habits, avoided = {HABIT: []} if sign == "x" else {}, [HABIT] if sign == "o" else []
    return Reviewed(Sitting("m", "kds", "A", "", "Haru"), is_practice, accuracy, habits, avoided)


@pytest.mark.parametrize(
    ("signs", "is_gone"),
    [
        ("xxooo", True),
        ("xox-o-oo-", True),
        ("xxoo", False),
        ("xxoo------", False),  # Logging less cures nothing.
        ("xooo", False),  # Once is no habit.
        ("xxooox", False),
        ("oooxx", False),
    ],
)
def test_a_habit_has_gone_once_it_recurred_and_was_then_avoided_three_times(signs, is_gone):
    (history,) = habit_histories([match(sign) for sign in signs])
    assert history.is_gone == is_gone


def test_a_habit_that_has_gone_comes_before_a_more_frequent_one():
    matches = [match(sign) for sign in "xxooo"]
    for each in matches:
        each.habits["ended-early"] = []
    assert [each.kind for each in habit_histories(matches)] == [HABIT, "ended-early"]


def test_mistakes_with_no_one_cause_are_no_habit():
    assert habit_histories([match()._replace(habits={"other-choice": []})]) == []


def test_a_chart_compares_only_given_accuracies_and_keeps_practice_apart():
    matches = [match(accuracy=60), match(), match(accuracy=0), match("-", 99, is_practice=True)]
    charts = GameProgress("kds", matches).charts
    assert [(c.is_practice, c.mean, len(c.left_out)) for c in charts] == [
        (False, 30, 1),
        (True, 99, 0),
    ]


@pytest.mark.parametrize(
    ("accuracy", "judged", "shown"), [(40.6, 9, 41), (None, 9, None), (100, 0, None)]
)
def test_an_accuracy_is_shown_whole_and_only_if_it_is_given(accuracy, judged, shown):
    assert shown_accuracy({"accuracy": accuracy, "judged": judged}) == shown


def test_a_habit_keeps_its_unexplained_turns_and_a_missed_win_comes_first():
    def decision(step, kind, loss, reason="Why"):
        return {"seat": "A", "step": step, "kind": kind, "loss": loss, "reason": reason}

    review = {
        "decisions": [
            decision(2, None, 0.02, None),
            decision(5, HABIT, 0.2),
            decision(9, "missed-win", 0),
        ],
        "seats": {"A": {"habits": [{"kind": HABIT, "steps": [2, 5]}]}},
    }
    assert [
        (each.kind, len(each.decisions), len(each.examples))
        for each in choices_by_cause(review, "A")
    ] == [("missed-win", 1, 1), (HABIT, 2, 1)]
