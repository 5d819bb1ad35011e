"""Trials of decks: starting one, its figures so far, and cancelling it."""

from flask import Blueprint, Response, jsonify, render_template, request

from recorder.reviews.trials import TrialDeck
from replay.games import GAMES
from schemas.validation.fields import Text, count_field, load
from schemas.validation.requests import ListedSchema
from web.http.bounds import read_json
from web.http.readers import asker
from web.http.site import site, spec_of
from web.views.decks import deck_listed, readable_versions
from web.views.figures import for_tables
from web.views.trials import trial_figure, trial_of, trial_verdict

blueprint = Blueprint("trials", __name__, url_prefix="/_ui/trials")


class TrialRequestSchema(ListedSchema):
    id = Text(load_default="")
    version = count_field(load_default=0)


@blueprint.app_template_global()
def has_engine(game: str) -> bool:
    return bool(GAMES[game].engine_spec)


@blueprint.post("")
def start() -> Response:
    """Start a trial of the list that is sent, beside the saved version that it was changed from."""
    asked = dict(load(TrialRequestSchema(), read_json(request.get_data())))
    deck_id, version = asked.pop("id"), asked.pop("version")
    cards = site().store.catalogue(spec_of(asked.pop("game")))
    changed = deck_listed(cards, asked.pop("cards", ()), asked)
    versions = readable_versions(deck_id) if deck_id else []
    saved = (
        TrialDeck(v.cards, v.leader)
        for v in versions
        if (v.version, v.game) == (version, cards.spec.name)
    )
    listed = TrialDeck(list(changed.cards.values()), changed.leader)
    trial = trial_of(asker(), cards, listed, next(saved, None))
    site().trials.start(trial)
    return jsonify(id=trial.id)


@blueprint.get("/<trial_id>")
def figures(trial_id: str) -> str:
    trial = site().trials.get(trial_id)
    state, rounds = trial.state, list(trial.rounds)
    return render_template(
        "trial.html",
        trial=trial,
        state=state,
        played=len(rounds),
        figure=trial_figure(trial, rounds),
        verdict=list(trial_verdict(trial, rounds)),
        **for_tables(),
    )


@blueprint.post("/<trial_id>/cancel")
def cancel(trial_id: str) -> Response:
    site().trials.cancel(trial_id)
    return jsonify()
