"""Decides when two tables are the same position, whichever steps led to each."""

from collections.abc import Hashable

from replay.rules.game import Side, Table, Task
from replay.rules.pieces import Piece
from schemas.model.cards import Card


def position_key(table: Table) -> Hashable:
    """A hashable value that is equal for two tables on which the same things can happen."""
    places = {piece.identity: place for place, piece in enumerate(table.pieces)}

    def of_task(task: Task | None) -> Hashable:
        return task and (
            task.effect,
            task.seat,
            _id(task.card),
            task.piece and places.get(task.piece.identity),
        )

    fight = table.fight
    return (
        *(table.game, table.cards, table.options, table.turn, table.active, table.result),
        *(table.in_gap, table.is_caught_up),
        *map(_of_side, table.sides.values()),
        fight and (places[fight.attacker], places.get(fight.defender)),
        tuple(map(of_task, (table.question, *table.queue, None, *table.booked))),
    )


def _of_side(side: Side) -> Hashable:
    return (
        *(side.hand, side.deck, _id(side.leader)),
        tuple(sorted(card.id for card in side.known)),
        tuple(map(_of_piece, side.play)),
        tuple(map(_id, side.pile)),
        *(frozenset(each.items()) for each in (side.tracks, side.tally, side.listed or {})),
    )


def _of_piece(piece: Piece) -> Hashable:
    return piece.card.id, piece.entered, piece.resting, piece.acted, piece.used, piece.boosts


def _id(card: Card | None) -> str | None:
    return card.id if card else None
