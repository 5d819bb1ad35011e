"""A match for outsiders: the stream, the embed, and what pictures are drawn from.

Each shows what a spectator may see, whoever's browser asks.
"""

import msgspec
from flask import Blueprint, Response, g, render_template, request

from recorder.recording.series import matches_after, matches_at
from recorder.storage.events import now
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal
from web.http.rights import may_watch
from web.http.site import language, site
from web.http.views import CachedBody, cached
from web.views.rounds import SeriesJson
from web.views.showing import final_score, public_replay
from web.views.stream import StreamJson, StreamView

blueprint = Blueprint("showing", __name__)


def _public_body(match: ReplayedMatch, score: SeriesJson | None = None) -> CachedBody:
    name = "public", msgspec.json.encode(score)
    return cached(match, name, lambda: msgspec.json.encode(public_replay(match, score)))


@blueprint.get("/_ui/matches/<match_id>/public")
def public(match_id: str) -> Response:
    match = site().store.matches.get(match_id)
    return _public_body(match, final_score(match)).response()


@blueprint.get("/matches/<match_id>/embed")
def embed(match_id: str) -> str:
    replay = msgspec.json.decode(_public_body(site().store.matches.get(match_id)).body)
    g.is_embed = True
    return render_template("showing/embed.html", replay=replay)


@blueprint.get("/matches/<match_id>/stream")
def stream(match_id: str) -> str:
    return render_template(
        "showing/stream.html",
        match_id=match_id,
        shown=stream_state(match_id),
        is_transparent=_is_transparent(),
    )


@blueprint.get("/_ui/matches/<match_id>/stream")
def stream_state(match_id: str) -> StreamJson:
    """The latest match at this one's table, as it stood `?delay=` seconds ago."""
    moment = now() - _delay()
    return StreamView(_latest_at_table(match_id, moment), language()).json(moment)


@blueprint.get("/tournaments/<tournament_id>/tables/<int:table>/stream")
def table_stream(tournament_id: str, table: int) -> str:
    """A table's stream, which can be set up before the event. It waits for the first match."""
    _delay()
    progress = site().store.tournaments.progress(tournament_id)
    ids = matches_at(progress.tournament.rounds, table)
    if first := next((each for each in ids if each in progress.logged), ""):
        return stream(first)
    return render_template("showing/waiting.html", table=table, is_transparent=_is_transparent())


def _is_transparent() -> bool:
    return request.args.get("transparent", "0") not in ("0", "false", "no")


def _delay() -> int:
    """In milliseconds."""
    typed, limit = request.args.get("delay") or "0", limits.STREAM_DELAY_SECONDS
    seconds = request.args.get("delay", -1.0, type=float) if typed != "0" else 0
    if not 0 <= seconds <= limit:
        raise Refusal("stream.bad-delay", given=excerpt(typed), limit=limit)
    return round(1000 * seconds)


def _latest_at_table(match_id: str, moment: int) -> ReplayedMatch:
    store = site().store
    first = store.matches.get(match_id)
    begun = [each for each in matches_after(store, first) if each.events[0].time <= moment]
    return next((each for each in reversed(begun) if may_watch(each.header.id)), first)
