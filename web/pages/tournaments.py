"""Tournament pages: the public one, the organiser's, each table's, and the files afterwards."""

from flask import Blueprint, Response, abort, render_template, request, url_for
from markupsafe import Markup

from recorder.storage.access import table_scope
from recorder.storage.events import now
from recorder.tournaments.board import board
from recorder.tournaments.reporting import being_played
from recorder.tournaments.signing_up import entry_of
from replay.tournaments.outcomes import Progress
from replay.tournaments.proposals import in_knockout
from replay.tournaments.state import Round, Tournament
from replay.tournaments.swiss import suggested_rounds
from schemas.games import SPECS
from schemas.model.seasons import Season
from schemas.model.tournaments import TIEBREAKERS, TIMEOUTS
from schemas.text.typed import checked
from schemas.wording.phrases import LANGUAGES
from schemas.wording.refusals import Refusal
from web.http.readers import audience, may_record_pairing, scans
from web.http.readers import player as signed_in_player
from web.http.responses import download
from web.http.site import site
from web.http.views import cached
from web.views.addresses import phone_url, qr_code, sign_in_url
from web.views.publishing import published, review_next, suggested_title
from web.views.tournament import TournamentView, view_on_site

blueprint = Blueprint("tournaments", __name__)


def _view(tournament_id: str, sees_all: bool = False) -> TournamentView:
    return view_on_site(site().store.tournaments.progress(tournament_id), sees_all)


@blueprint.app_context_processor
def _choices() -> dict[str, object]:
    return {"tiebreakers": TIEBREAKERS, "timeouts": TIMEOUTS, "suggested_title": suggested_title}


@blueprint.get("/tournaments")
def index() -> str:
    options = {game: spec.options for game, spec in SPECS.items()}
    every = site().store.tournaments.newest()
    return render_template(
        "tournaments/index.html",
        tournaments=[each for each in every if not each.void],
        void=[each for each in every if each.void],
        options=options,
        seasons=site().store.seasons.newest(),
    )


def _asked_round(view: TournamentView) -> Round | None:
    """The one in `?round=`, else the current one."""
    rounds, number = view.tournament.rounds, request.args.get("round", 0, int)
    return rounds[number - 1] if 0 < number <= len(rounds) else view.tournament.current


@blueprint.get("/tournaments/<tournament_id>")
def public(tournament_id: str) -> str:
    view = _view(tournament_id)
    shown = _asked_round(view)
    # Every phone asks for the rounds after each result, so they are drawn once.
    rounds = cached(
        view.progress,
        (
            view.cards.digest,
            view.readable,
            shown and shown.number,
            request.args.get("lang") in LANGUAGES,
        ),
        lambda: render_template("tournaments/rounds.html", view=view, shown=shown).encode(),
    ).body.decode()
    here = phone_url(f"/tournaments/{tournament_id}") if "projector" in request.args else None
    seasons = site().store.seasons.newest()
    return render_template(
        "tournaments/public.html",
        view=view,
        rounds=Markup(rounds),
        qr=here and qr_code(here),
        seasons=[each for each in seasons if tournament_id in each.tournaments and not each.void],
    )


@blueprint.get("/_ui/tournaments/<tournament_id>/version")
def version(tournament_id: str) -> dict[str, object]:
    """What open pages poll: whether to fetch themselves again, and this machine's time."""
    progress = site().store.tournaments.progress(tournament_id)
    return {"version": str(progress.version), "now": now()}


@blueprint.get("/tournaments/<tournament_id>/players/<player>")
def player(tournament_id: str, player: str) -> str:
    own = signed_in_player() and entry_of(
        site().store.tournaments.get(tournament_id), signed_in_player()
    )
    view = _view(tournament_id, audience().sees_all or bool(own and own.id == player))
    if player not in view.standing:
        abort(404)
    game, person = view.settings.game, view.tournament.person_of(player)
    with site().store.selecting((("game", game), ("player", person))) as chosen:
        known = next((each for each, _ in chosen.groups("player", chosen.counted)), None)
    record = known and url_for("statistics.player", game=game, player=known)
    return render_template("tournaments/player.html", view=view, player=player, record=record)


def _lacks_codes(tournament: Tournament) -> bool:
    """Whether late entries have added a table since the sheet of codes was last shown."""
    tables = [p.table for p in tournament.current.pairings] if tournament.current else []
    first, last = (
        site().store.access.links(table_scope(tournament.settings.id, table))
        for table in (1, max([1, *tables]))
    )
    return bool(first and not last)


@blueprint.get("/tournaments/<tournament_id>/run")
def run(tournament_id: str) -> str:
    view = _view(tournament_id, sees_all=True)
    shown = _asked_round(view)
    return render_template(
        "tournaments/run.html",
        view=view,
        shown=shown,
        board={state.pairing: state for state in board(site().store, view.progress, shown)},
        suggested=suggested_rounds(len(view.tournament.entrants)),
        in_knockout=in_knockout(view.tournament),
        lacks_codes=_lacks_codes(view.tournament),
    )


@blueprint.get("/tournaments/<tournament_id>/tables/<int:table>")
def at_table(tournament_id: str, table: int) -> str:
    view = _view(tournament_id)
    pairing = view.tournament.at_table(table)
    return render_template(
        "tournaments/table.html",
        view=view,
        table=table,
        pairing=pairing if pairing and may_record_pairing(tournament_id, pairing.id) else None,
        live=pairing and being_played(view.progress, pairing),
        must_scan=bool(pairing) or audience().author in {link.id for link in scans()},
    )


@blueprint.get("/tournaments/<tournament_id>/codes")
def codes(tournament_id: str) -> str:
    """Each table's link is made when it is first shown, and lasts until it is replaced."""
    view, access = _view(tournament_id), site().store.access
    tables = [pairing.table for pairing in view.tournament.pairings.values()]
    urls = {}
    with site().store.database.transaction():
        for table in range(1, max([len(view.tournament.active) // 2, *tables]) + 1):
            scope = table_scope(tournament_id, table)
            key = next(filter(None, map(access.secret_of, access.links(scope))), "")
            urls[table] = sign_in_url(key or access.secret_of(access.new_link(scope)))
    watching = phone_url(f"/tournaments/{tournament_id}")
    return render_template(
        "tournaments/codes.html", view=view, urls=urls, watching=watching, qr=qr_code
    )


@blueprint.post("/_ui/tournaments/<tournament_id>/tables/<int:table>/revoke")
def revoke(tournament_id: str, table: int) -> dict[str, object]:
    access, scope = site().store.access, table_scope(tournament_id, table)
    for link in access.links(scope):
        access.revoke(scope, link.id)
    return {}


@blueprint.get("/tournaments/<tournament_id>/<name>.csv")
def as_csv(tournament_id: str, name: str) -> Response:
    write = _view(tournament_id).tables().get(name) or abort(404)
    return download(write(), "text/csv", f"{tournament_id}-{name}.csv")


def _to_publish() -> tuple[Season, list[Progress]]:
    """The season in `?season=`, or else one with no name, of each tournament in `?id=`."""
    store = site().store
    if season_id := request.args.get("season"):
        season = store.seasons.get(season_id)
        events = store.seasons.events_of(season)
    else:
        season = Season("", "", tournaments=list(dict.fromkeys(request.args.getlist("id"))))
        events = [store.tournaments.progress(each) for each in season.tournaments]
    if not events:
        raise Refusal("none-chosen")
    if any(each.tournament.void for each in events):
        raise Refusal("tournament-void")
    return season, events


@blueprint.get("/_ui/tournaments/published/reviews")
def review_for_publishing() -> dict[str, int]:
    """Queue the next reviews that the zip lacks, and say how many it has."""
    _, events = _to_publish()
    done, total = review_next(events, max(request.args.get("done", 0, type=int), 0))
    return {"done": done, "total": total}


@blueprint.get("/tournaments/published.zip")
def publish() -> Response:
    season, events = _to_publish()
    named = (season.id, *season.tournaments)
    titles = {each: checked(request.args.get(f"title-{each}", "")) for each in named}
    kept_decks, hide_names = request.args.getlist("keep_deck"), "hide_names" in request.args
    pages = published(season, events, hide_names, kept_decks, titles)
    return download(pages, "application/zip", "kifuda-pages.zip")
