"""A season's page, which follows its tournaments as they end."""

from flask import Blueprint, render_template, url_for

from recorder.storage.events import now
from web.http.readers import is_organiser
from web.http.site import site
from web.views.season import SeasonView, readable_season
from web.views.tournament import view_on_site

blueprint = Blueprint("seasons", __name__)
_PLACES_IN_FORM = 17


@blueprint.get("/seasons/<season_id>")
def page(season_id: str) -> str:
    store = site().store
    season = readable_season(season_id)
    events = [view_on_site(each) for each in store.seasons.events_of(season)]
    every = store.tournaments.newest() if is_organiser() else []
    return render_template(
        "tournaments/season.html",
        shown=SeasonView(
            season, events, lambda each: url_for("tournaments.public", tournament_id=each)
        ),
        chosen=[t for t in every if t.settings.id in season.tournaments],
        others=[t for t in every if not (t.void or t.settings.id in season.tournaments)],
        places=max(_PLACES_IN_FORM, len(season.points)),
    )


@blueprint.get("/_ui/seasons/<season_id>/version")
def version(season_id: str) -> dict[str, object]:
    """What an open page polls, to know when to fetch itself again."""
    seasons = site().store.seasons
    season = seasons.get(season_id)
    versions = (season.head, *(each.version for each in seasons.events_of(season)))
    return {"version": str(hash(versions)), "now": now()}
