"""Trials of decks: choosing one's lists, starting it, following it, and going on with it."""

from collections.abc import Mapping

from flask import Blueprint, Response, jsonify, render_template, request
from marshmallow import Schema, fields, validate

from recorder.reviews.trial_plans import TrialList, TrialPlan, plan_of
from replay.games import GAMES
from schemas import limits
from schemas.model.cards import Catalogue
from schemas.validation.fields import Text, count_field, load
from schemas.validation.requests import ListedSchema
from schemas.wording.refusals import Refusal
from web.http.bounds import read_json
from web.http.readers import asker
from web.http.site import site, spec_of
from web.views.decks import deck_listed, readable_versions
from web.views.trial_lists import choices_of, in_builder, with_swap
from web.views.trials import own_trials, readable_trial, trial_owner, trial_shown

blueprint = Blueprint("trials", __name__)
_FEW = validate.Length(max=limits.TRIAL_DECKS)


class BuilderSchema(ListedSchema):
    """The deck builder's list, and the saved version that it was changed from."""

    id = Text(load_default="")
    version = count_field(load_default=0)
    swaps = fields.List(fields.Tuple((Text(), Text())), load_default=(), validate=_FEW)
    hand = fields.List(Text(), load_default=(), validate=_FEW)


class _ChosenListsSchema(Schema):
    decks = fields.List(Text(), required=True, validate=_FEW)
    against = fields.List(Text(), required=True, validate=_FEW)


@blueprint.app_template_global()
def has_engine(game: str) -> bool:
    return bool(GAMES[game].engine_spec)


@blueprint.app_template_global()
def has_opening_choice(game: str) -> bool:
    engine_spec = GAMES[game].engine_spec
    return bool(engine_spec and engine_spec.set_up_verbs)


def builders_lists(asked: Mapping[str, object]) -> tuple[Catalogue, list[TrialList]]:
    """The builder's own list comes last."""
    given = load(BuilderSchema(), asked)
    cards = site().store.catalogue(spec := spec_of(given["game"]))
    draft = deck_listed(cards, given.get("cards", ()), {spec.leader: given.get(spec.leader)})
    versions = readable_versions(given["id"]) if given["id"] else []
    saved = (v for v in versions if (v.version, v.game) == (given["version"], spec.name))
    return cards, in_builder(cards, draft, next(saved, None))


@blueprint.get("/trials/<game>")
def index(game: str) -> str:
    choices = choices_of(site().store.catalogue(spec_of(game)))
    kept = [trial_shown(trial) for trial in own_trials(game)]
    return render_template("trials/index.html", game=game, choices=choices, kept=kept)


@blueprint.get("/trial/<trial_id>")
def page(trial_id: str) -> str:
    return render_template("trials/page.html", trial=readable_trial(trial_id))


@blueprint.get("/_ui/trials/<trial_id>")
def figures(trial_id: str) -> str:
    return render_template("trials/figures.html", **trial_shown(readable_trial(trial_id)))


@blueprint.post("/_ui/trials")
def start() -> Response:
    """Try the builder's list beside its saved version, or else beside each of some swaps."""
    cards, decks = builders_lists(asked := read_json(request.get_data()))
    given = load(BuilderSchema(), asked)
    if swaps := given["swaps"]:
        if any(key not in cards.by_id for swap in swaps for key in swap):
            raise Refusal("trial.list-gone")
        own, by_id = decks[-1], cards.by_id
        decks = [own, *(with_swap(cards, own, by_id[out], by_id[new]) for out, new in swaps)]
    choices = choices_of(cards)
    return _started(plan_of(cards, decks, choices.opponents(), 0), choices.caution, given["id"])


@blueprint.post("/_ui/trials/of/<game>")
def start_chosen(game: str) -> Response:
    asked = load(_ChosenListsSchema(), read_json(request.get_data()))
    choices = choices_of(cards := site().store.catalogue(spec_of(game)))
    decks, opponents = choices.chosen(asked["decks"]), choices.chosen(asked["against"])
    return _started(plan_of(cards, decks, opponents, 0), {})


@blueprint.post("/_ui/trials/<trial_id>/<any(stop, go_on, again, confirm):order>")
def steer(trial_id: str, order: str) -> Response:
    """`again` begins afresh, and `confirm` does so with only the first deck and the leader."""
    trial = readable_trial(trial_id)
    if order == "stop":
        site().trials.stop(trial)
    elif order == "go_on":
        site().trials.run(trial, asker())
    elif order == "confirm" and len(trial.plan.decks) > 1:
        trial = site().trials.confirm(trial, asker())
    else:
        return _started(trial.plan, trial.caution, trial.deck)
    return jsonify(id=trial.id)


def _started(plan: TrialPlan, caution: Mapping[str, str], deck: str = "") -> Response:
    return jsonify(id=site().trials.start(plan, trial_owner(), asker(), caution, deck).id)
