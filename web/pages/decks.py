"""The list of decks, and the deck builder."""

from functools import partial

from flask import Blueprint, Response, abort, render_template, request

from recorder.reviews.trial_plans import TrialList
from recorder.statistics.of_decks import deck_figures, saved_lists
from replay.games.deck_check import broken_rules
from schemas.files.deck_lists import write_deck_list
from schemas.games import SPECS
from schemas.model.decks import SavedDeck
from web.http.readers import is_own, selecting
from web.http.responses import download
from web.http.site import language, site, spec_of
from web.views.cards import catalogue_json
from web.views.decks import deck_json, may_keep, readable_decks, readable_versions
from web.views.figure_links import link_of
from web.views.figures import built, drawn
from web.views.trials import readable_trial

blueprint = Blueprint("decks", __name__)


@blueprint.get("/decks")
def index() -> str:
    catalogues = {game: site().store.catalogue(spec) for game, spec in SPECS.items()}
    decks = [
        (deck, not broken_rules(catalogues[deck.game], deck.cards, deck.leader))
        for deck in readable_decks()
    ]
    void = [deck for deck in site().store.decks.newest() if deck.void and may_keep(deck)]
    return render_template("decks.html", decks=decks, void=void)


@blueprint.get("/decks/new/<game>")
def new(game: str) -> str:
    return _builder(SavedDeck("", spec_of(game).name, ""), [])


@blueprint.get("/decks/<deck_id>")
def edit(deck_id: str) -> str:
    versions = readable_versions(deck_id)
    return _builder(_asked_for(versions), versions)


@blueprint.get("/decks/<deck_id>/list")
def as_text(deck_id: str) -> Response:
    deck = _asked_for(readable_versions(deck_id))
    text = write_deck_list(
        site().store.catalogue(SPECS[deck.game]), deck.cards, deck.leader, language()
    )
    return download(text, "text/plain", f"{deck.id}.txt")


def _asked_for(versions: list[SavedDeck]) -> SavedDeck:
    wanted = request.args.get("version", type=int)
    return next((deck for deck in versions if deck.version == wanted), versions[-1])


def _tried_list(game: str) -> TrialList | None:
    """The list that `?trial=ID&list=N` puts into the builder in place of the saved one."""
    if "trial" not in request.args:
        return None
    plan = readable_trial(request.args["trial"]).plan
    place = request.args.get("list", 0, type=int)
    return plan.decks[place] if plan.game == game and 0 <= place < len(plan.decks) else abort(404)


def _builder(deck: SavedDeck, versions: list[SavedDeck]) -> str:
    tried, is_open = _tried_list(deck.game), bool(versions) and deck.open and versions[-1].open
    shown = deck._replace(cards=tuple(tried.cards), leader=tried.leader) if tried else deck
    return render_template(
        "deck.html",
        game=deck.game,
        deck=deck,
        versions=versions,
        is_kept=not deck.id or may_keep(versions[-1]),
        is_open=is_open,
        may_show=is_open or not deck.player or is_own(deck.player),  # Not a player's closed one.
        tried=tried,
        shown=deck_json(shown) | {"head": versions[-1].version if versions else 0},
        catalogue=catalogue_json(SPECS[deck.game]),
        **_record(deck, versions),
    )


def _record(deck: SavedDeck, versions: list[SavedDeck]) -> dict[str, object]:
    if not deck.id or not (shown := saved_lists([deck])):
        return {}
    lists = saved_lists([each for each in reversed(versions) if not each.void])
    with selecting((("game", deck.game),)) as chosen:
        figures = built(chosen, deck_figures(lists, shown[0]))
        played = 0
        for each in lists:
            played |= chosen.narrowed(chosen.counted, (("list", each.id),))
        link = partial(link_of, chosen, deck.game, (), False)
        return drawn(chosen, figures if played else {}, played) | {"link": link}
