"""A match as it is shown to outsiders, in a picture, an embed or a link's preview."""

from typing import cast

from recorder.recording.series import ended_at, score_at
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.model.header import Header
from web.http.site import language, phrase, site
from web.views.json_forms import ReplayViewJson
from web.views.replay import ReplayView
from web.views.rounds import SeriesJson, series_json


class PublicReplayJson(ReplayViewJson):
    """A replay with only what anyone may see, whoever asked for it."""

    about: list[str]
    finalScore: SeriesJson | None  # Its series' score as this match ended.
    longestDelay: int  # Of its stream, in seconds.


def occasion_of(header: Header) -> list[str]:
    """The game, event, round and date in words, as far as the match has them."""
    parts = (
        phrase(f"{header.game}.title"),
        header.event,
        phrase("tournament.round", number=header.round) if header.round.isdigit() else header.round,
        header.date,
        header.is_practice and phrase("filter.is-practice"),
        header.void and phrase("void.tag"),
    )
    return [part for part in parts if isinstance(part, str) and part]


def final_score(match: ReplayedMatch) -> SeriesJson | None:
    """How a match's series stood as the match ended."""
    ended = ended_at(match)
    return None if ended is None else series_json(score_at(site().store, match, ended))


def public_replay(match: ReplayedMatch, score: SeriesJson | None) -> PublicReplayJson:
    view = match.seen_by(PUBLIC)
    replay = ReplayView(view, language()).json(match.may_be_judged_for(PUBLIC))
    more = {"about": occasion_of(view.header), "finalScore": score}
    return cast(PublicReplayJson, {**replay, **more, "longestDelay": limits.STREAM_DELAY_SECONDS})
