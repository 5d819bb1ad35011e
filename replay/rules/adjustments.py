"""The verbs that are lawful at any point: adjustments, `holds` and `concede`.

They fire no trigger.
"""

from collections.abc import Iterator, Mapping

from replay.rules.facts import Conceded, Held
from replay.rules.game import Resolution, Rule, Table, When, rule
from replay.rules.hands import check_holds, check_taking, with_held
from replay.rules.moves import boost, card_of, check_arrival, move, turn_card
from replay.rules.picking import HIDDEN
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.wording.messages import Message, term
from schemas.wording.refusals import Refusal


def _check_move(
    table: Table, seat: str, thing: Piece | Card | None, source: str, to: str
) -> Iterator[Message]:
    if source == to:
        raise Refusal("same-zone", zone=term(to))
    if source in HIDDEN:
        yield from check_taking(table, seat, card_of(thing), source)
    if to == table.spec.play:
        yield from check_arrival(table, seat, card_of(thing))


def _move(
    resolution: Resolution, seat: str, thing: Piece | Card | None, source: str, to: str
) -> None:
    move(resolution, seat, thing, source, to)


def _rest(resolution: Resolution, seat: str, piece: Piece) -> None:
    turn_card(resolution, piece, resting=True)


def _ready(resolution: Resolution, seat: str, piece: Piece) -> None:
    turn_card(resolution, piece, resting=False)


def _boost(resolution: Resolution, seat: str, piece: Piece, by: int) -> None:
    until = "fight" if resolution.table.fight else "turn"
    boost(resolution, piece, resolution.table.spec.strength, by, until)


def _holds(resolution: Resolution, seat: str, held: list[Card | None]) -> None:
    side = resolution.table.sides[seat]
    known = with_held(side, held)
    side.known = known if len(known) <= side.hand else tuple(filter(None, held))
    resolution.tell(Held(seat, tuple(held)))


def _concede(resolution: Resolution, seat: str) -> None:
    resolution.tell(Conceded(seat))
    resolution.finish(OTHER[seat], "concession")


ADJUSTMENT_VERBS: Mapping[str, Rule] = {
    "move": rule(When.ALWAYS, _move, _check_move, offered=False),
    "rest": rule(When.ALWAYS, _rest, offered=False),
    "ready": rule(When.ALWAYS, _ready, offered=False),
    "boost": rule(When.ALWAYS, _boost, offered=False),
    "holds": rule(When.ALWAYS, _holds, check_holds, offered=False),
    "concede": rule(When.ALWAYS, _concede, offered=False),
}
