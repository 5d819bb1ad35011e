"""Lets a step find its card again when a correction has changed how that card came into play.

It does so only where no other copy could have been meant. Elsewhere the step is left unfit, for
the scorer to say which.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from replay.match.record import RecordedStep
from replay.rules.game import Deck, Table
from replay.rules.picking import seats_of
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER, Param, Slot
from schemas.model.actions import Action, Argument, CardRef
from schemas.model.cards import Card


def rebound(table: Table, step: RecordedStep, written: Mapping[int, int]) -> Action:
    """A step's action, pointed at the copies that it means on a corrected table.

    `written` maps each step's identity to the event that last wrote it.
    """
    seat, verb, args = step.action.seat, step.action.verb, step.action.args

    def found_again(param: Param, ref: Argument) -> Argument:
        if not isinstance(ref, CardRef) or not ref.by:
            return ref
        card = table.cards.fighter_named(ref.name)
        if any(piece.identity == ref.by and piece.card is card for piece in table.pieces):
            return ref
        sides = [table.sides[each].play for each in _seats(table, seat, param, ref)]
        copies = [piece for play in sides for piece in play if piece.card is card]
        if len(copies) == 1 and are_too_many(table, copies[0].card, 2):  # So the name says which.
            return replace(ref, by=copies[0].identity)
        heir = _heir(ref, copies, step, written)
        return replace(ref, by=heir.identity) if heir else ref

    return Action(seat, verb, tuple(map(found_again, table.spec.verbs[verb].params, args)))


def _seats(table: Table, seat: str, param: Param, ref: CardRef) -> Sequence[str]:
    if ref.seat:
        return (ref.seat,)
    if param.slot is Slot.ANSWER and table.question:
        return seats_of(table.question)
    return (OTHER[seat] if param.slot is Slot.ENEMY_IN_PLAY else seat,)


def are_too_many(table: Table, card: Card, copies: int) -> bool:
    """Whether the deck rules forbid that many copies of a card."""
    check = table.game.check_deck
    one, many = ({broken.code for broken in check(Deck((card,) * n))} for n in (1, copies))
    return bool(many - one)


def _heir(
    ref: CardRef, copies: Sequence[Piece], step: RecordedStep, written: Mapping[int, int]
) -> Piece | None:
    """The copy that a later correction put in the very place of the one that it took away."""
    if ref.by in written and written[ref.by] < step.written:
        return None  # That copy still comes into play. It has only left sooner.
    if not ref.nth:
        is_new = len(copies) == 1 and written.get(copies[0].identity, 0) > step.written
        return copies[0] if is_new else None
    # A replaced step keeps its identity, so among several copies only an inserted one is new.
    is_new = len(copies) >= ref.nth and copies[ref.nth - 1].identity > step.written
    return copies[ref.nth - 1] if is_new else None
