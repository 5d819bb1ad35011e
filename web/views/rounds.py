"""What surrounds a match: its round's clock, its score, and the match to come."""

from typing import TypedDict

from recorder.recording.series import SeriesScore, series_score
from recorder.storage.events import now
from replay.match.replayed import ReplayedMatch
from web.http.site import site
from web.views.json_forms import Seat


class SeriesJson(TypedDict):
    """The score of a tournament's pairing, or of a run of rematches."""

    wins: dict[Seat, int]
    draws: int
    bestOf: int  # 0 for a run of rematches.
    number: int  # This match's place in the series, from 1.


class RecorderRoundJson(TypedDict):
    """The answer that the recorder polls for. Times are in milliseconds since 1970."""

    now: int
    ends: int  # When the round's time is up, or 0 if no clock is running for this match.
    next: str  # The route that begins the pairing's next match, if it has one to come.
    series: SeriesJson | None


def round_json(match: ReplayedMatch) -> RecorderRoundJson:
    series = series_json(series_score(site().store, match))
    answer: RecorderRoundJson = {"now": now(), "ends": 0, "next": "", "series": series}
    ends, is_open = round_clock(match)
    if is_open and (place := match.tournament):
        answer["ends"] = ends
        answer["next"] = f"/api/tournaments/{place['id']}/pairings/{place['pairing']}/matches"
    return answer


def round_clock(match: ReplayedMatch) -> tuple[int, bool]:
    """When the time of a match's round is up, or 0; and whether its pairing is still open."""
    if not (place := match.tournament):
        return 0, False
    progress = site().store.tournaments.progress(place["id"])
    pairing = progress.tournament.pairings.get(place["pairing"])
    if not pairing or not (outcome := progress.outcomes.get(pairing.id)):
        return 0, False
    return progress.tournament.rounds[pairing.round - 1].ends, outcome.kind == "open"


def series_json(score: SeriesScore | None) -> SeriesJson | None:
    if not score:
        return None
    wins, draws, best_of, number = score
    return {"wins": wins, "draws": draws, "bestOf": best_of, "number": number}
