"""A player's accuracy over their latest matches, and the kinds of mistake that recur."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from flask import render_template

from recorder.reviews.queue import Unavailable
from recorder.statistics.seats import Seats
from recorder.statistics.selection import Selection
from replay.analysis.review import DecisionJson
from replay.games import GAMES
from replay.match.audience import anchors
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import OTHER
from web.http.heavy_work import engine_work
from web.http.readers import audience_at
from web.http.site import site
from web.views.study import ask_review, review_in

LATEST = 30
_ASKED_AT_ONCE = 2  # So that whoever has just finished a match does not wait behind them all.


class Sitting(NamedTuple):
    match: str
    seat: str
    day: str
    opponent: str


class Reviewed(NamedTuple):
    sitting: Sitting
    accuracy: float


class Example(NamedTuple):
    sitting: Sitting
    decision: DecisionJson
    anchor: int  # Of its step, by which a link finds it after a correction.


class Recurring(NamedTuple):
    kind: str
    examples: list[Example]  # The costliest first.

    @property
    def loss(self) -> int:
        return round(100 * sum(each.decision["loss"] for each in self.examples))


class PlayersProgress(NamedTuple):
    reviewed: list[Reviewed]  # Oldest first.
    recurring: list[Recurring]
    unreviewed: list[ReplayedMatch]

    def review_next(self) -> None:
        with suppress(Unavailable):
            for match in self.unreviewed[:_ASKED_AT_ONCE]:
                ask_review(match)


def sittings(chosen: Selection, seats: Seats) -> list[Sitting]:
    """The latest of one player's seats that have steps."""
    seats &= ~chosen.index.having("logged", "none")
    found = []
    for match in islice((m for m in chosen.newest(seats) if GAMES[m.game].engine_spec), LATEST):
        seat = "A" if seats >> 2 * match.number & 1 else "B"
        opponent = chosen.label(match.players["AB".index(OTHER[seat])])
        found.append(Sitting(match.id, seat, match.day, opponent))
    return found


def _judged(latest: list[Sitting]) -> Iterator[tuple[Sitting, ReplayedMatch]]:
    """With the reader's view of each match."""
    for each in latest:
        match = site().store.matches.get(each.match)
        if match.may_be_judged_for(reader := audience_at(match)):
            yield each, match.seen_by(reader)


def _progress_in(latest: list[Sitting]) -> PlayersProgress:
    """It reads the reviews that are kept, and starts none."""
    reviewed, unreviewed, kinds = [], [], dict[str, list[Example]]()
    with engine_work():
        for sitting, match in _judged(latest):
            if not (content := site().reviews.ready(match)):
                unreviewed.append(match)
                continue
            review = review_in(content)
            if (own := review["seats"][sitting.seat])["judged"]:
                reviewed.append(Reviewed(sitting, own["accuracy"]))
            step_anchors = anchors(match)
            for each in review["decisions"]:
                if each["kind"] and each["seat"] == sitting.seat:
                    example = Example(sitting, each, step_anchors[each["step"]])
                    kinds.setdefault(each["kind"], []).append(example)
    recurring = [
        Recurring(kind, sorted(examples, key=lambda each: -each.decision["loss"]))
        for kind, examples in kinds.items()
    ]
    recurring.sort(key=lambda each: (-len(each.examples), -each.loss))
    return PlayersProgress(reviewed[::-1], recurring, unreviewed)


def progress_part(latest: list[Sitting], is_reviewing: bool) -> str:
    found = _progress_in(latest)
    if is_reviewing:
        found.review_next()
    return render_template("progress.html", progress=found, is_reviewing=is_reviewing)
