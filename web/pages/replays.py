"""A match's replay page, what feeds it, and its downloads."""

import json
from importlib.metadata import version
from typing import cast

from flask import Blueprint, Response, g, render_template, url_for

from recorder.curating.people import invited_players
from recorder.recording.seats import may_void
from replay.editing.sheet_writer import write_sheet
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from web.http.readers import audience, owners_seat, player
from web.http.responses import download, takes_gzip
from web.http.rights import may_read
from web.http.site import language, notation, site
from web.http.views import CachedBody, cached_view
from web.views.closed_secrets import closed_secrets
from web.views.json_forms import ReplayDataJson
from web.views.match import match_json
from web.views.related import related_to
from web.views.replay import ReplayView
from web.views.replay_charts import plotly_script, race_figure
from web.views.showing import occasion_of

blueprint = Blueprint("replays", __name__)
_A_YEAR = 365 * 86400


def _visible_match(match_id: str) -> ReplayedMatch:
    return site().store.matches.get(match_id).seen_by(audience())


def _replay_view(match: ReplayedMatch) -> CachedBody:
    """Give the replay as this reader may see it, with what they may do to the match."""
    reader, own_player = audience(), player()

    def make(view: ReplayedMatch) -> ReplayDataJson:
        replay = ReplayView(view, language()).json(match.may_be_judged_for(reader))
        shown = cast(ReplayDataJson, replay)  # The keys that this type adds are all optional.
        if reader != PUBLIC:
            shown["head"] = match.head
        if not match.seen_by(PUBLIC).shows_all_of(view):
            shown["seesSecrets"] = True
        if seat := reader.seat or owners_seat(match):
            shown["ownSeat"] = seat
        if own_player:
            shown["writesPrivately"] = True
        if reader.sees_all or reader.seat:
            shown["mayVouch"] = True
        if not view.header.void and view.awaited:
            shown["awaited"] = view.awaited
        has_others = site().available.other_devices
        if has_others and (closed := closed_secrets(site().store, match, reader, also_player)):
            shown["closed"] = closed
        return shown

    also_player = own_player if reader.sees_all else ""  # The organiser may be a player too.
    # Who may open a list depends on who is invited, which is no part of the match.
    may_open = bool(match.result) and reader != PUBLIC
    invited = frozenset(invited_players(site().store)) if may_open else None
    return cached_view(match, ("replay", bool(own_player), also_player, invited), make)


@blueprint.get("/matches/<match_id>")
def replay(match_id: str) -> str:
    match = site().store.matches.get(match_id)
    set_up = match.start
    measures = tuple(set_up.game.measures.race(set_up, "A"))
    charts = {
        "script": plotly_url(),
        "figure": race_figure(measures, language()),
    }
    g.has_charts = True
    has_others, is_example = site().available.other_devices, site().is_example
    return render_template(
        "replay.html",
        header=match.header,
        story=json.loads(_replay_view(match).body),
        charts=charts,
        preview=occasion_of(match.header),
        related=related_to(match.seen_by(audience())) if may_read() and not is_example else [],
        is_example=is_example,
        may_sit=not (has_others or is_example or owners_seat(match)),
        is_shared=site().hosting.members and site().store.access.is_shared(match_id),
        may_void=audience().sees_all or bool(audience().seat and may_void(match)),
    )


@blueprint.get("/_ui/matches/<match_id>/replay")
def replay_data(match_id: str) -> Response:
    """Answer the replay page, which polls this to follow a live match."""
    return _replay_view(site().store.matches.get(match_id)).response()


def plotly_url() -> str:
    return url_for("replays.plotly", release=version("plotly"), lang=None)


@blueprint.get("/_ui/plotly-<release>.js")
def plotly(release: str) -> Response:
    plain, compressed = plotly_script()
    response = Response(compressed if takes_gzip() else plain, mimetype="text/javascript")
    response.content_encoding = "gzip" if takes_gzip() else "identity"
    response.vary.add("Accept-Encoding")
    response.cache_control.max_age, response.cache_control.immutable = _A_YEAR, True
    return response


@blueprint.get("/matches/<match_id>/sheet")
def sheet(match_id: str) -> Response:
    return download(
        write_sheet(_visible_match(match_id), notation()), "text/plain", f"{match_id}.kifuda"
    )


@blueprint.get("/matches/<match_id>/json")
def as_json(match_id: str) -> Response:
    body = json.dumps(match_json(_visible_match(match_id), language()), ensure_ascii=False)
    return download(body, "application/json", f"{match_id}.json")
