"""Adding, removing and serving photos of cards."""

from flask import Blueprint, Response, request, url_for
from werkzeug.exceptions import RequestEntityTooLarge

from recorder.curating.errata import card_called
from recorder.storage.access import Forbidden
from replay.editing.additions import with_newcomers
from schemas import limits
from schemas.files.photos import PhotoTooLarge, read_photo
from schemas.games.spec import GameSpec
from schemas.model.cards import Catalogue
from web.http.readers import audience
from web.http.rights import may_read
from web.http.site import site, spec_of

blueprint = Blueprint("photos", __name__)
_A_YEAR = 365 * 86400


@blueprint.app_template_global()
def photos_of(game: str) -> dict[str, str]:
    """The address of each card's photo, by the card's id."""
    return _addresses(_known_cards(spec_of(game))) if may_read() else {}


@blueprint.app_template_global()
def catalogue_photos(game: str) -> dict[str, str]:
    """The photos' addresses for a page that outsiders see, which may name no card in a hand."""
    return _addresses(site().store.catalogue(spec_of(game))) if may_read() else {}


def _known_cards(spec: GameSpec) -> Catalogue:
    """The catalogue; and at a match, the cards of it that only this reader has seen so far."""
    store, match_id = site().store, (request.view_args or {}).get("match_id")
    if not match_id:
        return store.catalogue(spec)
    view = store.matches.get(match_id).seen_by(audience())
    return with_newcomers(store.catalogue(spec), view.cards)


def _addresses(cards: Catalogue) -> dict[str, str]:
    digests = site().store.photos.digests(cards).items()
    return {card: url_for("photos.show", digest=digest, lang=None) for card, digest in digests}


@blueprint.get("/_ui/photos/<digest>.jpg")
def show(digest: str) -> Response:
    response = Response(site().store.photos.jpeg(digest), mimetype="image/jpeg")
    response.cache_control.max_age, response.cache_control.immutable = _A_YEAR, True
    return response


def _sent_photo() -> bytes:
    """The request's photo, as the JPEG to keep."""
    request.max_content_length = limits.PHOTO_BYTES
    try:
        return read_photo(request.get_data())
    except RequestEntityTooLarge:
        raise PhotoTooLarge from None


def _store(spec: GameSpec, is_removal: bool = False) -> dict[str, str]:
    """A scorer can give a card its first photo. Only the organiser can change one."""
    store = site().store
    cards = _known_cards(spec)
    card = card_called(cards, request.args.get("card", ""))
    jpeg = None if is_removal else _sent_photo()
    with store.database.transaction():
        if card.id in store.photos.digests(cards) and not audience().sees_all:
            raise Forbidden("has-photo", card=card.name)
        store.photos.put(spec.name, card, jpeg)
    return photos_of(spec.name)


@blueprint.post("/_ui/cards/<game>/photo")
def put(game: str) -> dict[str, str]:
    return _store(spec_of(game))


@blueprint.post("/_ui/cards/<game>/photo/remove")
def remove(game: str) -> dict[str, str]:
    return _store(spec_of(game), is_removal=True)


@blueprint.post("/_ui/matches/<match_id>/photo")
def add_at_table(match_id: str) -> dict[str, str]:
    return _store(site().store.matches.get(match_id).cards.spec)
