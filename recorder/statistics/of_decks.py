"""Figures about deck lists: each version of a saved deck, and two lists side by side."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from recorder.statistics.figures import (
    COUNTED,
    LISTED,
    LOGGED,
    Builder,
    Cell,
    Figure,
    heads,
    record,
    share,
    win_rate,
)
from recorder.statistics.seats import opponents
from recorder.statistics.selection import Selection, Terms, union
from replay.analysis.tallies import list_id
from schemas.games import LEADERS, SPECS
from schemas.model.cards import card_id
from schemas.model.decks import SavedDeck
from schemas.model.header import DeckCard
from schemas.wording.messages import Message, say, term

_UNSAVED = 30  # The most played lists that no saved deck has.


class KnownList(NamedTuple):
    id: str
    label: Message
    deck: SavedDeck | None = None


def saved_lists(saved: Sequence[SavedDeck]) -> list[KnownList]:
    return [
        KnownList(
            listed,
            say("deck-version" if d.version else "deck-stock", name=d.name, version=d.version),
            d,
        )
        for d in saved
        if (listed := list_id(d.cards, d.leader))
    ]


def known_lists(
    chosen: Selection, saved: Sequence[SavedDeck], wanted: Sequence[str] = ()
) -> list[KnownList]:
    """Every saved version, then the most played lists, then any others that are `wanted`."""
    lists = saved_lists(saved)
    index, taken = chosen.index, {each.id for each in lists}
    uses = index.lists.uses(chosen.narrowed(chosen.seats, LISTED))
    most = nlargest(_UNSAVED + len(taken), zip(uses.values(), uses, strict=True))
    played = [listed for _, listed in most if listed not in taken][:_UNSAVED]
    for listed in dict.fromkeys([*played, *wanted]):
        usage = index.lists.usage(listed)
        if listed not in taken and chosen.narrowed(usage.seats, LISTED):
            names = [name for name in (usage.archetype, index.name(usage.player)) if name]
            lists.append(KnownList(listed, say("deck-played", names=names, id=listed[:4])))
    return lists


def by_list(lists: Sequence[KnownList], chosen: Selection, unplayed: bool = True) -> Figure:
    rows = []
    for known in lists:
        terms = (*COUNTED, ("list", known.id))
        seats = chosen.narrowed(chosen.seats, terms)
        if seats or unplayed:
            name = Cell(known.label, page=("list", known.id))
            rows.append([name, win_rate(chosen, seats, terms), *record(chosen, seats, terms)])
    return Figure(heads("deck", "win-rate", "wins", "losses", "draws"), rows)


def cards_of(chosen: Selection, known: KnownList) -> list[DeckCard]:
    if deck := known.deck:
        leader = [DeckCard(deck.leader, SPECS[deck.game].leader, 1)] if deck.leader else []
        return [*leader, *deck.cards]
    seats = chosen.narrowed(chosen.index.alive, (("list", known.id), ("is", "listed")))
    one = seats & -seats  # Any one seat has the whole list.
    return [DeckCard(name, kind, 1) for kind in LEADERS for name, _ in chosen.groups(kind, one)] + [
        DeckCard(card.name, card.kind, copies)
        for card in chosen.cards.values()
        for copies, having in card.values.get("copies", {}).items()
        if having & one
    ]


def _lists(pair: Sequence[KnownList], chosen: Selection) -> Figure:
    """One list or two. Where they differ comes first."""
    counts = [
        {(card.kind, card.name): card.copies for card in cards_of(chosen, known)} for known in pair
    ]
    first, last = counts[0], counts[-1]
    cards = sorted({*first, *last}, key=lambda card: (first.get(card) == last.get(card), card))
    rows = [
        [
            Cell(name, page=("card", card_id(name, kind))),
            *(Cell(each.get((kind, name))) for each in counts),
            Cell(term(kind)),
        ]
        for kind, name in cards
    ]
    return Figure([*heads("card"), *(known.label for known in pair), *heads("kind")], rows)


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
            _, losses, _ = record(chosen, seats, terms)
            rows[-1] += [win_rate(chosen, seats, terms), losses]
    columns = [column for known in pair for column in (known.label, say("column.losses"))]
    return Figure([*heads("opposing-deck"), *columns], rows)


def _by_card(versions: Sequence[KnownList], shown: KnownList, chosen: Selection) -> Figure:
    """Over every version, so that a card which came or went can be compared."""
    seats = union(chosen.narrowed(chosen.seats, (*LOGGED, ("list", v.id))) for v in versions)
    listed = (*LOGGED, ("list", " ".join(dict.fromkeys(each.id for each in versions))))
    rows = []
    for name, kind, copies in cards_of(chosen, shown) if seats else ():
        if kind not in LEADERS:
            card = card_id(name, kind)
            terms = (*listed, ("played", card))
            played = chosen.narrowed(seats, (("played", card),))
            cells = (share(played, seats, terms), win_rate(chosen, played, terms))
            rows.append([Cell(name, page=("card", card)), Cell(copies), *cells])
    return Figure(heads("card", "copies", "how-often", "played"), rows)


def deck_figures(versions: Sequence[KnownList], shown: KnownList) -> dict[str, Builder]:
    """Of one saved deck."""
    return {
        "versions": partial(by_list, versions),
        "opposing": partial(_by_opposing_deck, [shown]),
        "deck-cards": partial(_by_card, versions, shown),
    }


def decks_figures(lists: Sequence[KnownList], pair: Sequence[KnownList]) -> dict[str, Builder]:
    compared = {"opposing": partial(_by_opposing_deck, pair), "lists": partial(_lists, pair)}
    return {**(compared if pair else {}), "decks": partial(by_list, lists)}
