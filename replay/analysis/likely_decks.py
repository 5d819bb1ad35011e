"""Guesses a seat's deck list from the cards that it showed, for a game that ships no cards."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, islice

from replay.engine.unseen import face_up
from replay.match.replayed import ReplayedMatch
from schemas.model.cards import shipped_cards


def own_list(match: ReplayedMatch, seat: str) -> Mapping[str, int] | None:
    """The seat's recorded list, or else the copies that it showed and more of the same.

    The player knew their own deck, so cards that the record meets only later belong in it. There
    is no guess where the shipped cards can stand in, or where under half of the deck was shown.
    """
    start = match.start.sides[seat]
    if start.listed or shipped_cards(match.start.spec):
        return start.listed
    shown, size = Counter[str](), start.hand + start.deck
    for side in (frame.table.sides[seat] for frame in match.frames):
        shown |= Counter(card.id for card in (*face_up(side), *side.known))
    if 2 * shown.total() < size:
        return None
    rarest_first = sorted(shown, key=lambda card: (shown[card], card))
    return shown + Counter(islice(cycle(rarest_first), max(size - shown.total(), 0)))
