"""Loads a set's cards and photos into a game's catalogue, and makes a set of that."""

from typing import NamedTuple

from recorder.storage.events import NotFound, Request, Stored
from recorder.storage.photos import digest_of
from recorder.store import Store
from schemas.files.card_archives import write_archive
from schemas.files.card_sets import CardSet
from schemas.games.spec import GameSpec
from schemas.model.card_changes import card_change
from schemas.model.cards import Card, Catalogue
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say


class Sorted(NamedTuple):
    """A set's cards, by what loading it would do to each, or to each one's photo."""

    added: list[Card]
    changed: list[Card]
    same: list[Card]

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(cards) for name, cards in self._asdict().items()}


class SetPreview(NamedTuple):
    cards: Sorted
    photos: Sorted
    changes: list[Message]  # What happens to each of the changed cards.


def preview_set(known: Catalogue, digests: dict[str, str], found: CardSet) -> SetPreview:
    """Compare a set with a catalogue. `digests` are those of its photos, by card id."""
    preview = SetPreview(Sorted([], [], []), Sorted([], [], []), [])
    for key, card in found.cards.items():
        if not (old := known.by_id.get(key)):
            preview.cards.added.append(card)
        elif old == card:
            preview.cards.same.append(card)
        else:
            preview.cards.changed.append(card)
            preview.changes.append(card_change(old, card))
        if key not in found.photos:
            continue
        if key not in digests:
            preview.photos.added.append(card)
        elif digests[key] == digest_of(found.photos[key]):
            preview.photos.same.append(card)
        else:
            preview.photos.changed.append(card)
    return preview


def public_preview(store: Store, spec: GameSpec, found: CardSet) -> SetPreview:
    """The preview that tells nothing of cards outside the catalogue."""
    known = store.catalogue(spec)
    return preview_set(known, store.photos.digests(known), found)


def organisers_preview(store: Store, spec: GameSpec, found: CardSet) -> SetPreview:
    """The preview that also counts the photos of cards that are still secret, or void."""
    known = store.catalogue(spec)
    return preview_set(known, store.photos.digests(known.plus([*found.cards.values()])), found)


def load_card_set(
    store: Store, spec: GameSpec, found: CardSet, request: Request, only_new: bool = False
) -> Stored:
    """Store a set, and warn `request` of each card and photo that it replaces.

    With `only_new` it replaces none, and adds just the cards and photos that are missing.
    """

    def write() -> Stored:
        known, preview = store.catalogue(spec), organisers_preview(store, spec, found)
        cards, pictured = [*found.cards.values()], preview.photos.added + preview.photos.changed
        if only_new:
            cards = [card for card in preview.cards.added if not _namesakes(known, card)]
            cards += preview.cards.same  # A table can no longer take these back.
            kept = known.plus(cards).by_id
            pictured = [kept[card.id] for card in preview.photos.added if card.id in kept]
        else:
            request.warn(
                say("will.overwrite-card", change=card_change(old, card))
                for card in cards
                for old in known.named(card.name, (card.kind,))
                if old != card
            )
            request.warn(say("will.replace-photo", card=c.name) for c in preview.photos.changed)
        for card in pictured:
            store.photos.put(spec.name, card, found.photos[card.id])
        return store.cards.put(spec, cards, request)

    return store.log.write_once(request, write)


def _namesakes(known: Catalogue, card: Card) -> list[Card]:
    names = (card.name, *card.aliases)
    return [other for name in names for other in known.named(name, (card.kind,))]


def cards_of_set(known: Catalogue, name: str) -> list[Card]:
    """The cards that are printed in the set of that name. With no name, all of them."""
    cards = [c for c in known if not name or fold(c.written.get("set", "")) == fold(name)]
    if name and not cards:
        raise NotFound("no-such-set", name=excerpt(name))
    return cards


def archive_of(store: Store, spec: GameSpec, cards: list[Card]) -> bytes:
    """Those cards of the catalogue and their photos, as one file. Anyone may see all of it."""
    digests = store.photos.digests(Catalogue(spec, cards))
    photos = {card.id: store.photos.jpeg(digests[card.id]) for card in cards if card.id in digests}
    return write_archive(spec, cards, photos)
