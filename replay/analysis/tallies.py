"""What one finished match adds to statistics: what each seat's cards did, and how the race ran."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from replay.games import GAMES
from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Moved
from schemas.games.shape import SEATS, Slot
from schemas.model.cards import Card, card_id
from schemas.model.header import DeckCard
from schemas.text.spelling import fold

DEEDS = tuple(dict.fromkeys(deed for game in GAMES.values() for deed in game.deeds))
_Of = tuple[str, str, str]  # A seat, and a card's name and kind.


def list_id(cards: Iterable[DeckCard], leader: str) -> str:
    """Names a deck list by its content, which ties a match to a saved deck's version."""
    entries = sorted(f"{card_id(name, kind)} {copies}" for name, kind, copies in cards)
    text = "\n".join([fold(leader), *entries])
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest() if entries else ""


def card_tallies(match: ReplayedMatch) -> dict[_Of, Counter[str]]:
    """`copies` in the list; and if the actions reach the result, `played_turn` and the deeds."""
    tallies: dict[_Of, Counter[str]] = defaultdict(Counter)
    for seat, entrant in match.header.seats.items():
        for name, kind, copies in entrant.deck:
            tallies[seat, match.cards.find(name, kind).name, kind]["copies"] += copies
    for frame in match.frames if match.table.result else ():
        for seat, card, deed, amount in _deeds(frame):
            tally = tallies[seat, card.name, card.kind]
            if deed != "played_turn" or not tally[deed]:
                tally[deed] += amount
    return tallies


def _deeds(frame: Frame) -> Iterator[tuple[str, Card, str, int]]:
    game, (seat, verb, _) = frame.table.game, frame.step.action
    turn, params = max(frame.before.turn, 1), game.shape.verbs[verb].params
    card = frame.values[0] if params and params[0].slot is Slot.IN_HAND else None
    if isinstance(card, Card) and card.kind != game.shape.fighter:  # Used, but never in play.
        yield seat, card, "played_turn", turn
    for fact in frame.facts:
        if isinstance(fact, Moved) and fact.card and fact.to == game.shape.play:
            yield fact.seat, fact.card, "played_turn", turn
        for name, find in game.deeds.items():
            if deed := find(fact):
                yield deed.seat, deed.card, name, deed.amount


def race_by_turn(match: ReplayedMatch) -> Iterator[tuple[str, int, str, int]]:
    """Each seat's numbers as each turn began: the seat, the turn, the measure and its value."""
    race = match.start.game.measures.race
    for _, table in match.turn_starts:
        for seat in SEATS:
            yield from ((seat, table.turn, *pair) for pair in race(table, seat).items())
