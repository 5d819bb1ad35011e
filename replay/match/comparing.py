"""Tells whether a change to a match has altered its play."""

from replay.match.frames import Frame
from replay.match.playthrough import Playthrough


def plays_alike(before: Playthrough, after: Playthrough) -> bool:
    """Whether two versions of a match show the same table after every step."""

    def face(frame: Frame) -> object:
        table = frame.table
        sides = [
            (side.hand, side.deck, side.tracks, [card and card.id for card in side.pile])
            for side in table.sides.values()
        ]
        pieces = [(p.identity, p.card.stats, p.resting, p.boosts) for p in table.pieces]
        flags = frame.needs_repair, [breach.code for breach in frame.breaches]
        return sides, pieces, flags, table.turn, table.fight, bool(table.question), table.result

    return list(map(face, before.frames)) == list(map(face, after.frames))
