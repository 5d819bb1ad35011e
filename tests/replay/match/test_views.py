"""A view holds only what `visible_events` let through, whatever was cached before it."""

from replay.editing.additions import events_for, read_addition
from replay.match import replayed
from replay.match.audience import ORGANISER, PUBLIC, Audience
from tests.sheets import kds


def after(match, line):
    return match.extended(events_for(match, read_addition(match, line), match.head))


def cards_by_step(view):
    return view.cached_per_step(
        "cards", lambda number: [ref.name for ref in view.frames[number - 1].step.action.cards]
    )


def test_a_new_step_passes_through_the_filter_though_an_earlier_view_is_kept(monkeypatch):
    match = kds("A start").match
    match.seen_by(PUBLIC)
    real = replayed.visible_events
    monkeypatch.setattr(replayed, "visible_events", lambda *given: real(*given)[:-1])
    assert after(match, "A play 金野").seen_by(PUBLIC).table.pieces == ()


def test_what_is_cached_for_one_audience_never_reaches_another():
    audiences = ORGANISER, Audience(seat="A"), Audience(seat="B"), PUBLIC
    match = kds("A start").match
    for line in ("A holds 長尾", "A play 金野"):
        match = after(match, line)
        seen = [cards_by_step(match.seen_by(audience)) for audience in audiences]
    with_hand, without_hand = [[], ["長尾"], ["金野"]], [[], ["金野"]]
    assert seen == [with_hand, with_hand, without_hand, without_hand]
