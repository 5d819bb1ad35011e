"""Finds more copies of a card than a deck may hold, face up and in the hand together.

With no deck list the rules let any card come up, so this is never a breach: it is asked about.
"""

from collections.abc import Iterator, Sequence

from replay.match.frames import Frame
from replay.rules.facts import Held, Moved
from replay.rules.game import Deck, Side, Table
from replay.rules.picking import HIDDEN
from schemas.model.cards import Card
from schemas.text.spelling import fold
from schemas.wording.messages import Message, say


def new_surplus(before: Sequence[Frame], after: Sequence[Frame]) -> Iterator[Message]:
    """Warn of each surplus that one version of a match has, and the version before it lacked."""
    pairs = enumerate(zip(before, after, strict=False))
    same = next((at for at, (was, now) in pairs if was is not now), min(len(before), len(after)))
    had = _surplus(before[same:])
    for key, (copies, warning) in _surplus(after[same:]).items():
        if key not in had or copies > had[key][0]:
            yield warning


def surplus_in_hands(frames: Sequence[Frame]) -> list[Message]:
    """Warn of each surplus that a `holds` line makes, as in a sheet that is read whole."""
    naming_hands = [frame for frame in frames if frame.step.action.verb == "holds"]
    return [warning for _, warning in _surplus(naming_hands).values()]


def _surplus(frames: Sequence[Frame]) -> dict[tuple[str, str], tuple[int, Message]]:
    """For each seat and name, the most copies that these steps bring to light, if too many."""
    found: dict[tuple[str, str], tuple[int, Message]] = {}
    for frame in frames:
        for seat, card in _brought_to_light(frame):
            side, key = frame.table.sides[seat], (seat, fold(card.name))
            if side.listed is not None:
                continue
            face_up, held = _namesakes(side, card)
            copies = len(face_up + held)
            earlier = sum(map(len, _namesakes(frame.before.sides[seat], card)))
            most = max(1, earlier, found[key][0] if key in found else 0)
            if copies > most and _are_forbidden(frame.table, face_up + held):
                code = "will.surplus-held" if held else "will.surplus"
                found[key] = copies, say(code, seat=seat, card=card.name, copies=copies)
    return found


def _brought_to_light(frame: Frame) -> Iterator[tuple[str, Card]]:
    for fact in frame.facts:
        if isinstance(fact, Held):
            yield from ((fact.seat, card) for card in fact.cards if card)
        elif isinstance(fact, Moved) and fact.card and fact.source in HIDDEN:
            yield fact.seat, fact.card


def _namesakes(side: Side, card: Card) -> tuple[list[Card], list[Card]]:
    """The cards with that card's name that are face up, and those known to be in the hand."""
    name = fold(card.name)
    face_up = (*filter(None, side.pile), *(piece.card for piece in side.play))
    return (
        [each for each in face_up if fold(each.name) == name],
        [each for each in side.known if fold(each.name) == name],
    )


def _are_forbidden(table: Table, cards: Sequence[Card]) -> bool:
    """Whether the deck rules object to these cards together, but not to the first alone."""
    alone, together = (
        {broken.code for broken in table.game.check_deck(Deck(tuple(deck)))}
        for deck in (cards[:1], cards)
    )
    return bool(together - alone)
