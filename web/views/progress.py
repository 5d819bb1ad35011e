"""A player's habits and accuracy over their latest matches, with each game apart."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from flask import render_template

from recorder.reviews.queue import Unavailable
from recorder.statistics.seats import Seats
from recorder.statistics.selection import Selection
from replay.analysis.coaching.mistakes import NO_ONE_CAUSE
from replay.analysis.coaching.words import habit_advice, habit_name
from replay.games import GAMES
from replay.match.audience import anchors
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import OTHER
from schemas.model.header import COMPUTER
from schemas.wording.messages import Message
from schemas.wording.phrases import word
from web.http.heavy_work import engine_work
from web.http.readers import audience_at
from web.http.site import language, site
from web.views.habit_history import (
    Example,
    HabitHistory,
    Reviewed,
    Sitting,
    examples_of,
    habit_histories,
    reviewed,
)
from web.views.study import ask_review, review_in

LATEST = 30
_ASKED_AT_ONCE = 2  # So that whoever has just finished a match does not wait behind them all.


class AccuracyChart(NamedTuple):
    """Matches that can be compared: all of one game, and all practice or all real."""

    is_practice: bool
    charted: list[Reviewed]
    left_out: list[Reviewed]  # Their records cannot support an accuracy.

    @property
    def mean(self) -> int:
        return round(fmean(each.accuracy or 0 for each in self.charted))


class GameProgress(NamedTuple):
    game: str
    matches: list[Reviewed]  # The oldest first.

    @property
    def habits(self) -> list[HabitHistory]:
        return habit_histories(self.matches)

    @property
    def other_mistakes(self) -> list[Example]:
        return examples_of(NO_ONE_CAUSE, self.matches)

    @property
    def charts(self) -> Iterator[AccuracyChart]:
        for is_practice in (False, True):
            if alike := [each for each in self.matches if each.is_practice == is_practice]:
                charted = [each for each in alike if each.accuracy is not None]
                left_out = [each for each in alike if each.accuracy is None]
                yield AccuracyChart(is_practice, charted, left_out)


class PlayersProgress(NamedTuple):
    games: list[GameProgress]  # The one played most recently comes first.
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
        player = match.players["AB".index(OTHER[seat])]
        program = dict(match.named).get(COMPUTER) if player == COMPUTER else ""  # All have one id.
        opponent = program or chosen.label(player)
        found.append(Sitting(match.id, match.game, seat, match.day, opponent))
    return found


def own_sittings(player: str) -> list[Sitting]:
    """A player's latest seats in every game, with practice and matches that are not confirmed."""
    with site().store.selecting((("player", player),)) as chosen:
        unconfirmed = chosen.narrowed(chosen.seats, (("is", "unconfirmed"),))
        practice = chosen.narrowed(chosen.seats, (("is", "practice"),))
        return sittings(chosen, chosen.counted | unconfirmed | practice)


def _judged(latest: list[Sitting]) -> Iterator[tuple[Sitting, ReplayedMatch]]:
    """The sittings that this reader may see judged, each with their view of its match."""
    for each in latest:
        match = site().store.matches.get(each.match)
        if match.may_be_judged_for(reader := audience_at(match)):
            yield each, match.seen_by(reader)


def progress_in(latest: list[Sitting]) -> PlayersProgress:
    """It reads the reviews that are kept, and starts none."""
    games, unreviewed = dict[str, list[Reviewed]](), []
    with engine_work():
        for sitting, match in _judged(latest):
            if content := site().reviews.ready(match):
                is_practice = match.typed_header.is_practice
                found = reviewed(sitting, is_practice, review_in(content), anchors(match))
                games.setdefault(sitting.game, []).insert(0, found)
            else:
                unreviewed.append(match)
    return PlayersProgress([GameProgress(*each) for each in games.items()], unreviewed)


def _worded(message_for: Callable[[str, str], Message]) -> Callable[[str, str], str]:
    return lambda game, kind: word(message_for(game, kind), language())


def progress_part(latest: list[Sitting], is_reviewing: bool) -> str:
    found = progress_in(latest)
    if is_reviewing:
        found.review_next()
    return render_template(
        "progress.html",
        progress=found,
        is_reviewing=is_reviewing,
        name_of=_worded(habit_name),
        advice_on=_worded(habit_advice),
    )
