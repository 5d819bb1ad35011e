"""The moments of a match at which a card's triggers came up."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from replay.games import game_for
from replay.match.frames import replay_steps
from replay.match.record import RecordedStep
from replay.rules.game import Op, Resolution, Table, Task
from replay.rules.lawful import lawful_actions
from replay.rules.looking_ahead import tables_ahead
from replay.rules.pieces import Piece
from replay.rules.reducer import UNSTORED, apply, set_up
from schemas.model.actions import Action
from schemas.model.cards import Card, Catalogue
from schemas.model.effects import Effect
from schemas.model.header import Header
from schemas.wording.refusals import Refusal

_PROBE = "probe"


class Use(NamedTuple):
    """A moment at which one of a card's triggers came up, or is about to."""

    at: int  # The index of its step. What is about to happen has the number of steps.
    when: str
    seat: str
    piece: Piece | None
    turn: int
    nth: int  # Counts that trigger's uses in that turn, from 1.


def uses_of(
    header: Header, cards: Catalogue, steps: Sequence[RecordedStep], card: Card
) -> list[Use]:
    """When the card's triggers came up, and then those that the present turn may still bring.

    The match is replayed with an effect on every trigger that only takes a note, so that this
    needs to know nothing of the game.
    """
    noted: list[tuple[Task, int]] = []
    spec, game = cards.spec, game_for(header)

    def note(resolution: Resolution, task: Task, _: object) -> None:
        noted.append((task, resolution.table.turn))

    def numbered(earlier: Sequence[Use], at: int) -> list[Use]:
        found = list(earlier)
        for task, turn in noted:
            when = task.effect.to
            nth = 1 + sum((use.when, use.turn) == (when, turn) for use in found)
            found.append(Use(at, when, task.seat, task.piece, turn, nth))
        noted.clear()
        return found[len(earlier) :]

    script = {
        when: (Effect(_PROBE, to=when), *card.script.get(when, ()))
        for when in spec.kinds[card.kind].triggers
    }
    probing = dataclasses.replace(game, ops={**game.ops, _PROBE: Op(note, picks=False)})
    table = set_up(probing, header, cards.plus([replace(card, script=script)]))
    uses: list[Use] = []
    count = len(steps)
    written = {step.id: step.written for step in steps}
    for at, step in enumerate(steps):
        table = replay_steps(table, (step,), 0, written)[0].table
        uses += numbered(uses, at)
    table = tables_ahead(table)[-1]
    uses += numbered(uses, count)
    possible: list[Use] = []
    for action in _next_actions(table, card):
        with suppress(Refusal):
            apply(table, action, UNSTORED)
        possible += numbered(uses, count)
    return uses + possible


def _next_actions(table: Table, card: Card) -> Iterator[Action]:
    """One lawful action of each verb for the card's copies in play, and then the turn's end."""
    if table.result or not table.active:
        return
    own: dict[str, Action] = {}
    for action, values in lawful_actions(table, (table.active,)):
        if values and isinstance(values[0], Piece) and values[0].card.id == card.id:
            own.setdefault(action.verb, action)
    yield from own.values()
    yield Action(table.active, "end")
