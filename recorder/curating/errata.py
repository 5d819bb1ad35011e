"""The organiser's corrections to cards: saving one, merging two spellings, and mending matches."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from recorder.storage.events import Request, StaleWrite, Stored
from recorder.store import Store
from recorder.streams.cards import stream_of
from replay.editing.additions import fitted_to
from replay.match.playthrough import used_names
from replay.match.replayed import ReplayedMatch
from schemas.files.card_cells import card_from_cells
from schemas.games.spec import GameSpec
from schemas.model.cards import Card, Catalogue, shipped_cards
from schemas.model.events import APPLIED, DEFINED, Event
from schemas.notation.action_lines import read_card_ref
from schemas.text.punctuation import Span
from schemas.text.spelling import fold
from schemas.validation.cards import load_card
from schemas.wording.messages import say, term
from schemas.wording.refusals import Refusal


def card_called(cards: Catalogue, text: str) -> Card:
    """By its id, or as a sheet names it: `佐藤/support`."""
    if text in cards.by_id:
        return cards.by_id[text]
    ref = read_card_ref(cards.spec, Span.of(text).cut(0))
    return cards.find(ref.name, ref.kind)


def _also_called(spec: GameSpec, card: Card, names: Sequence[str]) -> Card:
    aliases = {
        fold(name): name for name in (*card.aliases, *names) if fold(name) != fold(card.name)
    }
    return load_card(spec, {**card.written, "aliases": list(aliases.values())})


def save_card(
    store: Store,
    spec: GameSpec,
    cells: Mapping[str, Any],
    replaces: str,
    request: Request,
    seen: Mapping[str, Any] | None = None,
) -> Stored:
    """A new card, or with `replaces` a new version. A renamed card answers to its old name too.

    `seen` is the version that the writer began from.
    """

    def write() -> Stored:
        known = store.catalogue(spec)
        if replaces:
            old = card_called(known, replaces)
            if seen and seen != old.written:
                raise StaleWrite("card-changed", name=old.name)
            if cells.get("kind", old.kind) != old.kind:
                raise Refusal("card-kind-fixed", name=old.name, kind=term(old.kind))
            name = cells.get("name", old.name)
            card = card_from_cells(known, {**cells, "name": old.name, "kind": old.kind})
            card = _also_called(spec, load_card(spec, {**card.written, "name": name}), [old.name])
        else:
            old, card = None, card_from_cells(known, cells)
        for name in (card.name, *card.aliases):
            if any(other is not old for other in known.named(name, (card.kind,))):
                raise Refusal("card-exists", name=name)
        return store.cards.put(spec, [card], request)

    return store.log.write_once(request, write)


def merge_cards(store: Store, spec: GameSpec, spelling: str, into: str, request: Request) -> Stored:
    def write() -> Stored:
        known = store.catalogue(spec)
        dropped, kept = card_called(known, spelling), card_called(known, into)
        if dropped is kept or dropped.kind != kept.kind:
            raise Refusal("cannot-merge", name=dropped.name, into=kept.name)
        request.warn([say("will.merge-cards", name=dropped.name, into=kept.name)])
        merged = _also_called(spec, kept, [dropped.name, *dropped.aliases])
        return store.cards.put(spec, [merged], request)

    return store.log.write_once(request, write)


def void_card(store: Store, spec: GameSpec, name: str, void: bool, request: Request) -> Stored:
    def write() -> Stored:
        known = store.catalogue(spec)
        card = card_called(known if void else store.cards.void(spec), name)
        names = (card.name, *card.aliases)
        if void and any(shipped_cards(spec).named(each, (card.kind,)) for each in names):
            raise Refusal("card-shipped", name=card.name)
        for each in names:
            if not void and known.named(each, (card.kind,)):
                raise Refusal("card-exists", name=each)
        return store.cards.set_void(spec, card, void, request)

    return store.log.write_once(request, write)


def matches_behind(
    store: Store, spec: GameSpec, card: Card
) -> Iterator[tuple[ReplayedMatch, ReplayedMatch]]:
    """Each match that used another version of the card, and that match as this version makes it."""
    spellings = {
        card.name,
        *card.aliases,
        *(v.card.name for v in store.cards.versions(spec, card)),
    }
    for match in store.matches.mentioning(spellings):
        if match.cards.spec is not spec:
            continue
        used = used_names(match)
        pinned = [each for name in spellings for each in match.cards.named(name, (card.kind,))]
        if any(each.plain != card and fold(each.name) in used for each in pinned):
            yield match, match.extended(_definition(match, card))


def _definition(match: ReplayedMatch, card: Card) -> list[Event]:
    return [Event(match.head + 1, DEFINED, {"card": fitted_to(match, card).written})]


def apply_card(
    store: Store, spec: GameSpec, name: str, match_ids: Sequence[str], request: Request
) -> Stored:
    """Give the chosen matches the card's present version: for a typo's fix, not for an erratum."""
    stream = stream_of(spec)

    def write() -> Stored:
        card = card_called(store.catalogue(spec), name)
        for match_id in match_ids:
            if (game := store.matches.get(match_id).header.game) != spec.name:
                raise Refusal("id-of-other-game", id=match_id, game=game)
            store.matches.change(match_id, Request(), lambda match: _definition(match, card))
        done = Event(store.log.head(stream) + 1, APPLIED, {"card": card.id, "matches": match_ids})
        store.log.append(stream, [done], request)
        return Stored(stream, done.number)

    return store.log.write_once(request, write)
