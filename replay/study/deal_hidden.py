"""Deals the cards that the record never showed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from random import Random

from replay.engine.dealer import Dealer
from replay.engine.unseen import Unseen
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Deck, Player, Side, Table
from replay.rules.naming import exact
from replay.study.lines import TriedLine
from schemas.games.spec import SEATS
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.wording.refusals import Refusal


def _placed(side: Side) -> Counter[str]:
    cards = (*side.known, *filter(None, side.pile), *(piece.card for piece in side.play))
    return Counter(card.id for card in cards)


def _shown_by(match: ReplayedMatch, seat: str) -> Counter[str]:
    """The most copies of each card that the seat was ever seen to have."""
    shown = Counter[str]()
    for frame in match.frames:
        shown |= _placed(frame.table.sides[seat])
    return shown


def _hidden_cards(line: TriedLine, seat: str, random: Random) -> list[Card]:
    """Its deck and the unknown part of its hand, shuffled.

    With no list, they are what the seat showed at other times, and then what the engine samples.
    """
    table, side = line.table, line.table.sides[seat]
    # The match is over, so all that it met may be dealt, and not only what this table has shown.
    sampled = Unseen(line.match.table, random.getrandbits(32)).pool(table, seat)
    shown = Counter() if side.listed else _shown_by(line.match, seat) - _placed(side)
    cards = [table.cards.by_id[key] for key in sorted(shown.elements())]
    cards += [card for card in sampled if card.id not in shown]
    count = side.hand - len(side.known) + side.deck
    cards = cards or [card for card in table.cards if card.kind in table.spec.deck_kinds]
    if count and not cards:
        raise Refusal("nothing-to-deal", seat=seat)
    if side.listed:
        count = max(count, len(sampled))
    cards = list(islice(cycle(cards), count))
    random.shuffle(cards)
    return cards


def dealer_for(line: TriedLine, players: Mapping[str, Player], random: Random) -> Dealer:
    dealer = Dealer(line.table, dict.fromkeys(SEATS, Deck(())), players, random)
    for seat, side in line.table.sides.items():
        hidden, unknown = _hidden_cards(line, seat, random), side.hand - len(side.known)
        dealer.zones[seat] = {"hand": [*side.known, *hidden[:unknown]], "deck": hidden[unknown:]}
    return dealer


def dealt(table: Table, dealer: Dealer, seat: str) -> Iterator[Action]:
    """The `holds` that fills that seat's hand, if it lacks any card."""
    hand, known = dealer.zones[seat]["hand"], table.sides[seat].known
    if len(known) < table.sides[seat].hand:
        new = [card for card in hand if hand.count(card) > known.count(card)]
        yield exact(table, Action(seat, "holds"), ([*new],))
