"""What each step did to one seat's hand, as far as the record proves it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Drew, Looked, Missed, Moved, Redrew
from schemas.model.cards import Card


class HandMove(NamedTuple):
    """One card coming or going, or something else that bears on what is known of a hand.

    The kinds are `in`, `out`, `to deck` (from anywhere), `redrew` and `looked`; `gap`, across which
    anything may have happened to the hand; and `guess`, after which the seat's counts and face-up
    cards may be wrong.
    """

    kind: str
    card: str = ""  # Its id, if it was seen.


def hand_moves(match: ReplayedMatch, seat: str) -> list[list[HandMove]]:
    """The moves of each step."""
    frames = match.frames
    moves = [*match.cached_per_step(("moves", seat), lambda n: [*moves_in(frames[n - 1], seat)])]
    found_in_play = None  # The seat's cards in play once the scorer had caught up.
    for at in reversed(range(len(frames))):
        if not frames[at].is_unseen:
            found_in_play = None
            continue
        if found_in_play is None:
            found_in_play = [piece.card for piece in frames[at].table.sides[seat].play]
        moves[at] = [*moves_in(frames[at], seat, found_in_play)]
    return moves


def moves_in(frame: Frame, seat: str, found_in_play: Collection[Card] = ()) -> Iterator[HandMove]:
    """The moves of one step. One that was worked out names only the cards `found_in_play` later.

    A card in a pile does not count as found, since it may be there only to make the turn add up.
    """
    is_unseen = frame.is_unseen
    if frame.needs_repair:  # Something happened at the table that the replay could not follow.
        yield HandMove("gap")
    for fact in frame.facts:
        match fact:
            case Drew(who, count) if who == seat:
                yield from [HandMove("in")] * count
            case Redrew(who) if who == seat:
                yield HandMove("redrew")
            case Missed(who) if who == seat:
                yield HandMove("gap")
            case Looked(other=who) if who == seat and not is_unseen:
                yield HandMove("looked")
            case Moved(who, card, source, to) if who == seat:
                if is_unseen:
                    yield HandMove("guess")
                is_found = to == frame.table.spec.play and card in found_in_play
                named = card.id if card and (is_found or not is_unseen) else ""
                if "hand" in (source, to):
                    yield HandMove("in" if to == "hand" else "out", named)
                if to == "deck":
                    yield HandMove("to deck", named)
    if is_unseen and frame.before.active == seat:
        yield HandMove("gap")
