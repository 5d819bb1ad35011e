"""A table as a stream shows it: what was face up there at some moment."""

from recorder.recording.series import ended_at, score_at
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from web.http.site import site
from web.views.json_forms import BoardJson, CardJson, HeadingJson, Seat
from web.views.match import MatchView
from web.views.rounds import SeriesJson, round_clock, series_json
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
    """A match with no hand or list, so that a result which opens them gives nothing away early."""

    def __init__(self, match: ReplayedMatch, language: str) -> None:
        super().__init__(match.copy_for(PUBLIC, ""), language)
        self._stored = match

    def json(self, moment: int) -> StreamJson:
        """A step is shown once it was stored by `moment`. One that was undone since never is."""
        match, times = self.match, {event.number: event.time for event in self.match.events}
        frames = list(match.frames)
        while frames and times[frames[-1].step.id] > moment:
            frames.pop()
        heading, ended = self.heading(), ended_at(self._stored)
        if ended is None or ended > moment:
            heading["outcome"] = heading["ending"] = None
        ends, is_open = round_clock(self._stored)
        played = next((frame for frame in reversed(frames) if frame.card), None)
        return {
            **heading,
            "about": occasion_of(match.header._replace(void=False)),
            "cards": self.cards(),
            "table": self.board(frames[-1].table if frames else match.start),
            "before": self.board(frames[-1].before if frames else match.start),
            "caption": self.step(len(frames))["caption"] if frames else "",
            "played": (played.step.action.seat, played.card.id) if played and played.card else None,
            "series": series_json(score_at(site().store, self._stored, moment)),
            "timeLeft": ends - moment if ends and (is_open or not heading["ending"]) else None,
        }
