"""Figures about deck lists: each version of a saved deck, and two lists side by side."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from recorder._statistics.figures import COUNTED, Builder, Cell, Figure, heads, record, win_rate
from recorder._statistics.seats import opponents
from recorder._statistics.selection import Selection, Terms, union
from replay._tallies import list_id
from schemas._decks import SavedDeck
from schemas._header import DeckCard
from schemas._messages import Message, say, term

_UNSAVED = 30  # The most played lists that no saved deck has.


class KnownList(NamedTuple):
    id: str
    label: Message
    deck: SavedDeck | None = None


def known_lists(chosen: Selection, saved: Sequence[SavedDeck]) -> list[KnownList]:
    lists = [
        KnownList(
            listed,
            say("deck-version" if d.version else "deck-stock", name=d.name, version=d.version),
            d,
        )
        for d in saved
        if (listed := list_id(d.cards, d.tantou))
    ]
    taken, digits = {each.id for each in lists}, bin(chosen.counted)[:1:-1]
    uses = {
        listed: sum(digits[place : place + 1] == "1" for place in places)
        for listed, places in chosen.index.lists.items()
        if listed not in taken
    }
    played = [
        listed for n, listed in nlargest(_UNSAVED, zip(uses.values(), uses, strict=True)) if n
    ]
    return [*lists, *(KnownList(listed, _label(chosen, listed)) for listed in played)]


def _label(chosen: Selection, listed: str) -> Message:
    seats = chosen.narrowed(chosen.index.alive, (("list", listed),))
    names = [name for name, _ in chosen.groups("archetype", seats)[:1]]
    names += [chosen.index.name(player) for player, _ in chosen.groups("player", seats)[:1]]
    return say("deck-played", names=names, id=listed[:4])


def _versions(saved: Sequence[SavedDeck], chosen: Selection) -> Figure:
    rows = []
    for known in known_lists(chosen, saved):
        terms = (*COUNTED, ("list", known.id))
        seats = chosen.narrowed(chosen.seats, terms)
        name = Cell(known.label, page=("deck", known.deck.id) if known.deck else None)
        rows.append([name, *record(chosen, seats, terms), win_rate(chosen, seats, terms)])
    return Figure(heads("deck", "wins", "losses", "draws", "win-rate"), rows)


def _cards_of(chosen: Selection, known: KnownList) -> list[DeckCard]:
    if known.deck:
        tantou = [DeckCard(known.deck.tantou, "tantou", 1)] if known.deck.tantou else []
        return [*tantou, *known.deck.cards]
    seats = chosen.narrowed(chosen.index.alive, (("list", known.id), ("is", "listed")))
    one = seats & -seats  # Any one seat has the whole list.
    return [DeckCard(name, "tantou", 1) for name, _ in chosen.groups("tantou", one)] + [
        DeckCard(card.name, card.kind, copies)
        for card in chosen.cards.values()
        for copies, having in card.values.get("copies", {}).items()
        if having & one
    ]


def _lists(pair: Sequence[KnownList], chosen: Selection) -> Figure:
    """Where they differ comes first."""
    counts = [{card[:2]: card.copies for card in _cards_of(chosen, known)} for known in pair]
    cards = sorted(
        {*counts[0], *counts[1]}, key=lambda c: (counts[0].get(c) == counts[1].get(c), c[::-1])
    )
    rows = [
        [Cell(c[0]), Cell(term(c[1])), *(Cell(each.get(c, 0)) for each in counts)] for c in cards
    ]
    return Figure([*heads("card", "kind"), *(known.label for known in pair)], rows)


def _by_opposing_deck(pair: Sequence[KnownList], chosen: Selection) -> Figure:
    own = [(*COUNTED, ("list", known.id)) for known in pair]
    met = opponents(union(chosen.narrowed(chosen.seats, terms) for terms in own))
    against: list[tuple[Message | str, Terms]] = [(say("column.all"), ())]
    against += [(name, (("against", name),)) for name, _ in chosen.groups("archetype", met)]
    rows = []
    for label, more in against:
        rows.append([Cell(label)])
        for terms in ((*each, *more) for each in own):
            seats = chosen.narrowed(chosen.seats, terms)
            rows[-1] += [win_rate(chosen, seats, terms), record(chosen, seats, terms)[1]]
    columns = [column for known in pair for column in (known.label, say("column.losses"))]
    return Figure([*heads("opposing-deck"), *columns], rows)


def decks_figures(saved: Sequence[SavedDeck], pair: Sequence[KnownList]) -> dict[str, Builder]:
    compared = {"lists": partial(_lists, pair), "opposing": partial(_by_opposing_deck, pair)}
    return {**(compared if len(pair) == 2 else {}), "decks": partial(_versions, saved)}
