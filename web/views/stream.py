"""A table as a stream shows it: what was face up there at some moment."""

from collections.abc import Sequence

from replay.match.audience import PUBLIC
from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from web.views.json_forms import BoardJson, CardJson, HeadingJson, Seat
from web.views.match import MatchView
from web.views.rounds import SeriesJson, round_json
from web.views.showing import occasion_of


class StreamJson(HeadingJson):
    about: list[str]
    cards: dict[str, CardJson]
    table: BoardJson
    before: BoardJson
    caption: str
    played: tuple[Seat, str] | None  # The latest card that was played or used, and by whom.
    series: SeriesJson | None
    timeLeft: int | None  # Milliseconds, if the round's clock is running.


class StreamView(MatchView):
    """It never has a hand or a list, so a result that opens them gives nothing away early."""

    def __init__(self, match: ReplayedMatch, language: str) -> None:
        super().__init__(match.copy_for(PUBLIC, ""), language)
        self._stored = match

    def json(self, moment: int) -> StreamJson:
        """A step is shown once it was stored by `moment`. One that was undone since never is."""
        match, times = self.match, {event.number: event.time for event in self.match.events}
        frames = list(match.frames)
        while frames and times[frames[-1].step.id] > moment:
            frames.pop()
        heading, around = self.heading(), round_json(self._stored)
        if match.result and not self._has_ended(frames, moment):
            heading["outcome"] = heading["ending"] = None
            _take_back(around["series"], match.result.winner)
        played = next((frame for frame in reversed(frames) if frame.card), None)
        return {
            **heading,
            "about": occasion_of(match.header),
            "cards": self.cards(),
            "table": self.board(frames[-1].table if frames else match.start),
            "before": self.board(frames[-1].before if frames else match.start),
            "caption": self.steps()[len(frames) - 1]["caption"] if frames else "",
            "played": (played.step.action.seat, played.card.id) if played and played.card else None,
            "series": around["series"],
            "timeLeft": around["ends"] - moment if around["ends"] else None,
        }

    def _has_ended(self, shown: Sequence[Frame], moment: int) -> bool:
        """A result that no step brought about was typed in, at the time of the last event."""
        if len(shown) < len(self.match.frames):
            return False
        return bool(shown and shown[-1].table.result) or self.match.events[-1].time <= moment


def _take_back(series: SeriesJson | None, winner: str) -> None:
    """Take a result that is not yet shown out of the score."""
    if series and winner in SEATS:
        series["wins"][winner] = max(series["wins"][winner] - 1, 0)
    elif series and winner == "draw":
        series["draws"] = max(series["draws"] - 1, 0)
