"""How a match starts, and how one turn gives way to the next."""

from collections.abc import Mapping, Sequence

from replay.rules.facts import Ended, Started, TurnBegan
from replay.rules.game import Op, Resolution, Rule, Side, Table, Task, When, rule, triggered
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.effects import Effect
from schemas.wording.refusals import Refusal

# Steps of the rules that wait in the queue among cards' effects. No script can name them.
_TURN_END_TRIGGER = Effect("turn-end trigger")
_NEXT_TURN = Effect("next turn")


def _check_start(table: Table, seat: str) -> tuple[()]:
    if seat != table.active:
        raise Refusal("not-first", first=table.active)
    return ()


def _start(resolution: Resolution, seat: str) -> None:
    resolution.tell(Started(seat))
    _begin_turn(resolution, seat)


def _end(resolution: Resolution, seat: str) -> None:
    resolution.tell(Ended(seat))
    triggers: tuple[Task, ...] = ()
    for piece in resolution.table.sides[seat].play:
        if "on_turn_end" in piece.card.script:
            triggers += (Task(_TURN_END_TRIGGER, seat, piece.card, piece),)
    if triggers or resolution.table.booked:
        resolution.schedule((*triggers, Task(_NEXT_TURN, seat)))
    else:
        _begin_turn(resolution, OTHER[seat])


def _fire_turn_end(resolution: Resolution, task: Task, still_in_play: Sequence[Piece]) -> None:
    for piece in still_in_play:
        resolution.schedule(triggered(piece, "on_turn_end"))


def _next_turn(resolution: Resolution, task: Task, _: object) -> None:
    table = resolution.table
    if table.booked:
        resolution.schedule((*table.booked, task))
        table.booked = ()
    else:
        _begin_turn(resolution, OTHER[task.seat])


def _begin_turn(resolution: Resolution, seat: str) -> None:
    table = resolution.table
    table.turn += 1
    table.active = seat
    table.in_gap = table.is_caught_up = False
    _refresh(table.sides[seat], readies=True)
    _refresh(table.sides[OTHER[seat]], readies=False)
    resolution.tell(TurnBegan(seat, table.turn))
    resolution.table.game.begin_turn(resolution)


def _refresh(side: Side, readies: bool) -> None:
    play = []
    for p in side.play:
        if p.acted or p.used or p.boosts or (p.resting and readies):
            p = Piece(p.card, p.seat, p.identity, p.entered, p.resting and not readies)
        play.append(p)
    side.play, side.tally = tuple(play), {}


TURN_VERBS: Mapping[str, Rule] = {
    "start": rule(When.SET_UP, _start, _check_start),
    "end": rule(When.OWN_TURN, _end),
}
TURN_OPS: Mapping[str, Op] = {
    _TURN_END_TRIGGER.name: Op(_fire_turn_end),
    _NEXT_TURN.name: Op(_next_turn, picks=False),
}
