"""A player's accuracy over their latest matches, and the kinds of mistake that recur."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from recorder.reviews.queue import Unavailable
from recorder.statistics.selection import Selection
from replay.analysis.review import DecisionJson
from replay.games import GAMES
from replay.match.audience import Audience
from replay.match.replayed import ReplayedMatch
from schemas.games.shape import OTHER
from web.http.site import site
from web.views.study import review_in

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
                site().reviews.ask(match)


def sittings(chosen: Selection) -> list[Sitting]:
    """The latest finished matches with steps. The selection is narrowed to one player."""
    seats = chosen.counted & ~chosen.index.having("logged", "none")
    found = []
    for match in islice((m for m in chosen.newest(seats) if GAMES[m.game].appraisal), LATEST):
        seat = "A" if seats >> 2 * match.number & 1 else "B"
        opponent = chosen.label(match.players["AB".index(OTHER[seat])])
        found.append(Sitting(match.id, seat, match.day, opponent))
    return found


def _judged(latest: list[Sitting], reader: Audience) -> Iterator[tuple[Sitting, ReplayedMatch]]:
    matches = ((each, site().archive.matches.get(each.match)) for each in latest)
    return ((each, match) for each, match in matches if match.may_be_judged_for(reader))


def progress_in(latest: list[Sitting], reader: Audience) -> PlayersProgress:
    """It reads the reviews that are kept, and starts none."""
    reviewed, unreviewed, kinds = [], [], dict[str, list[Example]]()
    with site().lanes.heavy():
        for sitting, match in _judged(latest, reader):
            site().lanes.give_way()
            if not (content := site().reviews.ready(match)):
                unreviewed.append(match)
                continue
            review = review_in(content)
            if (own := review["seats"][sitting.seat])["judged"]:
                reviewed.append(Reviewed(sitting, own["accuracy"]))
            for each in review["decisions"]:
                if each["kind"] and each["seat"] == sitting.seat:
                    kinds.setdefault(each["kind"], []).append(Example(sitting, each))
    recurring = [
        Recurring(kind, sorted(examples, key=lambda each: -each.decision["loss"]))
        for kind, examples in kinds.items()
    ]
    recurring.sort(key=lambda each: (-len(each.examples), -each.loss))
    return PlayersProgress(reviewed[::-1], recurring, unreviewed)
