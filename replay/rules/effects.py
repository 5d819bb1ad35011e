"""Runs the queue of effects, and implements the effects that every game has."""

from collections.abc import Mapping, Sequence
from typing import Any

from replay.rules.facts import Booked, Buried, JankenLost, JankenWon, Lapsed, Looked, NoCandidate
from replay.rules.game import Op, Resolution, Task, tasks_for, triggered
from replay.rules.moves import boost, draw, leave_together, move, turn_card
from replay.rules.picking import face_up_for, has_candidate, seats_of
from replay.rules.pieces import Piece
from schemas import limits
from schemas.model.cards import Card
from schemas.model.effects import Effect
from schemas.wording.refusals import Refusal


def run_queue(resolution: Resolution) -> None:
    """Run effects until one asks a question, the match ends, or none is left."""
    table = resolution.table
    if table.question and not has_candidate(table, table.question):
        resolution.tell(Lapsed(table.question.card))
        table.question = None
    begun = 0
    while table.queue and not table.question:
        begun += 1
        if begun >= limits.EFFECTS_PER_ACTION:
            raise Refusal("effects-never-end", limit=limits.EFFECTS_PER_ACTION)
        task, table.queue = table.queue[0], table.queue[1:]
        if task.effect.by_hand and _is_left_to_hand(resolution, task):
            continue
        op = table.game.ops[task.effect.name]
        asks = op.words or task.effect.pick == "ask"
        if not asks:
            op.run(resolution, task, face_up_for(table, task) if op.picks else ())
        elif has_candidate(table, task):
            table.question = task
        else:
            resolution.tell(NoCandidate(task.card))


def _is_left_to_hand(resolution: Resolution, task: Task) -> bool:
    """Whether this use came before the effect was added, so that adjustments say what it did."""
    table, mark, card = resolution.table, task.effect.by_hand, task.card
    if not mark or not card or table.turn > mark.turn:
        return False
    if table.turn == mark.turn:
        side, what = table.sides[table.active], f"{card.id} {mark.when} {mark.effect}"
        if side.tally.get(what, 0) >= mark.uses:
            return False
        side.count(what)
    resolution.use_text(task.seat, card)
    return True


def _follow_up_tasks(task: Task, effects: Sequence[Effect]) -> tuple[Task, ...]:
    return tasks_for(effects, task.seat, task.card, task.piece)


def _draw(resolution: Resolution, task: Task, _: object) -> None:
    draw(resolution, seats_of(task)[0], task.effect.by)


def _bury(resolution: Resolution, task: Task, _: object) -> None:
    seat = seats_of(task)[0]
    for _ in range(min(task.effect.by, resolution.table.sides[seat].hand)):
        move(resolution, seat, None, "hand", "deck", Buried)


def _look(resolution: Resolution, task: Task, _: object) -> None:
    resolution.tell(Looked(task.seat, seats_of(task)[0]))


def _janken(resolution: Resolution, task: Task, answer: Sequence[str]) -> None:
    won = answer[0] == "win"
    resolution.tell(JankenWon(task.seat) if won else JankenLost(task.seat))
    resolution.schedule(_follow_up_tasks(task, task.effect.win if won else task.effect.lose))


def _move(resolution: Resolution, task: Task, picked: Sequence[Any]) -> None:
    effect, spec = task.effect, resolution.table.spec
    if not effect.zone and effect.to == spec.pile:
        leave_together(resolution, picked, resolution.table.game.on_effect_leave)
        return
    thing: Piece | Card | None
    for thing in picked:
        seat = thing.seat if isinstance(thing, Piece) else seats_of(task)[0]
        move(resolution, seat, thing, effect.zone or spec.play, effect.to)
        if effect.to == spec.play:
            entered = resolution.table.sides[seat].play[-1]
            resolution.schedule(triggered(entered, resolution.table.game.on_effect_entry))


def _turn(resolution: Resolution, task: Task, pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        turn_card(resolution, piece, resting=task.effect.name == "rest")


def _boost(resolution: Resolution, task: Task, pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        boost(resolution, piece, resolution.table.spec.strength, task.effect.by, task.effect.until)


def _book(resolution: Resolution, task: Task, _: object) -> None:
    resolution.table.booked += _follow_up_tasks(task, task.effect.then)
    resolution.tell(Booked(task.card))


SHARED_OPS: Mapping[str, Op] = {
    "draw": Op(_draw, picks=False, changes=("hand", "deck")),
    "bury": Op(_bury, picks=False, changes=("hand", "deck", "known")),
    "look": Op(_look, picks=False, changes=()),
    "janken": Op(_janken, words=("win", "lose"), by_chance=True, changes=()),
    "move": Op(_move),
    "rest": Op(_turn, changes=("resting",)),
    "ready": Op(_turn, changes=("resting",)),
    "boost": Op(_boost, changes=("strength",)),
    "at_turn_end": Op(_book, picks=False, changes=()),
}
