"""Turns what was tapped in for a card into its effect, without changing the match so far.

A card's definition holds for the whole of a match. So an effect that is added along the way is
marked with the point up to which its uses were recorded by hand, and runs only after that.
"""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from replay.editing.offers import tables_ahead
from replay.match.frames import Frame, replay_steps
from replay.match.playthrough import Playthrough
from replay.rules.facts import Moved
from replay.rules.game import Op, Resolution, Table, Task
from replay.rules.lawful import lawful_actions
from replay.rules.moves import card_of
from replay.rules.pieces import Piece
from replay.rules.reducer import UNSTORED, apply, set_up
from schemas import limits
from schemas.model.actions import Action
from schemas.model.cards import Card, card_from, shipped_cards
from schemas.model.effects import ByHand, Effect
from schemas.wording.refusals import Refusal

_Written = dict[str, dict[str, Any]]  # One effect, as a card file has it.
_PROBE = "probe"
_ANSWERS = ("choose", "skip")


class Keepable(NamedTuple):
    """What a card has just been recorded as doing, as the effects that it could be given."""

    card: Card
    effects: Mapping[str, list[_Written]]  # For each trigger that may be meant, likeliest first.


class _Use(NamedTuple):
    """A moment at which one of a card's triggers came up, or is about to."""

    at: int  # The index of its step. What is about to happen has the number of steps.
    when: str
    seat: str
    piece: Piece | None
    turn: int
    nth: int  # Counts that trigger's uses in that turn, from 1.


class _Taps(NamedTuple):
    """A run of adjustments with one cause, or with none."""

    frames: Sequence[Frame]
    first: int  # The index of its first step.
    follows: int  # The index of the last step before it that is an action of the game.


def keepable(match: Playthrough) -> Keepable | None:
    """The offer to keep the adjustments with which the match ends, if a card may have made them."""
    if match.result or not match.frames or not _is_adjustment(match.frames[-1]):
        return None
    if match.table.in_gap:  # Those adjustments only make the table match.
        return None
    taps, cause = _runs_of_taps(match)[-1], match.table.cause
    for card in [cause.card] if cause else _cards_acting(match.frames[taps.follows]):
        if card.id in shipped_cards(match.cards.spec).by_id or (card.has_no_effect and not cause):
            continue
        defined = zip(match.record.definitions, match.record.defined, strict=True)
        since = max((n for n, each in defined if each["name"] == card.name), default=0)
        frames = [frame for frame in taps.frames if frame.step.id > since]  # The rest are kept.
        effects: dict[str, list[_Written]] = {}
        for use in _likely_uses(match, card, taps) if frames else ():
            written = _effects_of(frames, card, use)
            if 0 < len(written) <= limits.SCRIPT_EFFECTS - len(card.script.get(use.when, ())):
                effects.setdefault(use.when, written)
        if effects:
            return Keepable(card, effects)
    return None


def fitted_to(match: Playthrough, card: Card) -> Card:
    """A new version of a card, marked so that no use that was tapped in happens a second time.

    An effect of a card for which nothing was ever tapped in is left to run from the start.
    """
    old, spec = match.cards.by_id.get(card.id), match.cards.spec
    if not old or not card.script or card.was_played_by_hand:
        return card
    runs = _runs_of_taps(match)
    uses = _uses(match, old) if runs else []
    marks = []
    for when, effects in card.script.items():
        earlier = list(old.script.get(when, ()))
        for place, effect in enumerate(effects, 1):
            same = next((each for each in earlier if replace(each, by_hand=None) == effect), None)
            if same:
                earlier.remove(same)
                last = same.by_hand and (same.by_hand.turn, same.by_hand.uses)
            else:
                of_trigger = [use for use in uses if use.when == when]
                tapped = (use for taps in runs for use in _covered(taps, old, effect, of_trigger))
                last = max(((use.turn, use.nth) for use in tapped), default=None)
            if last:
                marks.append(asdict(ByHand(when, place, *last)))
    return card_from(spec, {**card.written, "by_hand": marks}) if marks else card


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


def _is_adjustment(frame: Frame) -> bool:
    verb = frame.step.action.verb
    return verb in frame.table.spec.adjustments and verb != "holds" and not frame.unfit


def _runs_of_taps(match: Playthrough) -> list[_Taps]:
    runs: list[_Taps] = []
    follows, is_open = 0, False
    for at, frame in enumerate(match.frames):
        verb = frame.step.action.verb
        if _is_adjustment(frame):
            if is_open:
                runs[-1] = runs[-1]._replace(frames=[*runs[-1].frames, frame])
            else:
                runs.append(_Taps([frame], at, follows))
            is_open = True
        elif verb != "holds" and not frame.unfit:
            is_open = False
            if verb not in _ANSWERS and not _only_marks_cause(frame):
                follows = at
    return runs


def _only_marks_cause(frame: Frame) -> bool:
    rule = frame.table.game.verbs[frame.step.action.verb]
    return not rule.offered and bool(frame.table.cause)


def _cards_acting(frame: Frame) -> list[Card]:
    """The cards that a step names or moves."""
    named = [card_of(value) for value in frame.values if isinstance(value, Piece | Card)]
    named += [fact.card for fact in frame.facts if isinstance(fact, Moved)]
    return list({card.id: card for card in named if card}.values())


def _uses(match: Playthrough, card: Card) -> list[_Use]:
    """When the card's triggers came up, and then those that the present turn may still bring.

    The match is replayed with an effect on every trigger that only takes a note, so that this
    needs to know nothing of the game.
    """
    noted: list[tuple[Task, int]] = []
    spec, game = match.cards.spec, match.table.game

    def note(resolution: Resolution, task: Task, _: object) -> None:
        noted.append((task, resolution.table.turn))

    def numbered(earlier: Sequence[_Use], at: int) -> list[_Use]:
        found = list(earlier)
        for task, turn in noted:
            when = task.effect.to
            nth = 1 + sum((use.when, use.turn) == (when, turn) for use in found)
            found.append(_Use(at, when, task.seat, task.piece, turn, nth))
        noted.clear()
        return found[len(earlier) :]

    script = {
        when: (Effect(_PROBE, to=when), *card.script.get(when, ()))
        for when in spec.kinds[card.kind].triggers
    }
    probing = dataclasses.replace(game, ops={**game.ops, _PROBE: Op(note, picks=False)})
    table = set_up(probing, match.typed_header, match.cards.plus([replace(card, script=script)]))
    uses: list[_Use] = []
    steps, count = match.record.steps, len(match.frames)
    written = {step.id: step.written for step in steps}
    for at, step in enumerate(steps):
        table = replay_steps(table, (step,), 0, written)[0].table
        uses += numbered(uses, at)
    table = tables_ahead(table)[-1]
    uses += numbered(uses, count)
    possible: list[_Use] = []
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


def _likely_uses(match: Playthrough, card: Card, taps: _Taps) -> list[_Use]:
    """The uses that the match's last adjustments may stand for, the likeliest first."""
    cause, uses = match.table.cause, _uses(match, card)
    just_now = [use for use in uses if taps.follows <= use.at < taps.first]
    if not cause:
        return just_now
    coming = [use for use in uses if use.at >= taps.first]
    this_turn = [use for use in uses if use.at < taps.follows and use.turn == match.table.turn]
    return [use for use in (*just_now, *this_turn[::-1], *coming) if use.seat == cause.seat]


def _covered(taps: _Taps, card: Card, effect: Effect, uses: Sequence[_Use]) -> list[_Use]:
    """The uses of one trigger that are over and done with, if these taps were for the card."""
    table = taps.frames[0].before
    past = [use for use in uses if use.at < taps.first]
    if not table.cause:
        return past if past and past[-1].at >= taps.follows else []
    if table.cause.card.id != card.id:
        return []
    own = [use for use in uses if use.turn == table.turn and use.seat == table.cause.seat]
    # What is done as a turn ends, or for an attack, is often tapped in just before it.
    if own and own[0].at >= taps.first:
        done = _effects_of(taps.frames, card, own[0])
        if any(effect.name in each for each in done):
            return [*past, own[0]]
    return past


def _effects_of(frames: Sequence[Frame], card: Card, use: _Use) -> list[_Written]:
    """The script that would do what these adjustments did."""
    effects: list[_Written] = []
    for _, alike in groupby(frames, key=_kind_of_change):
        effects += _effects_of_alike(list(alike), card, use)
    return effects


def _kind_of_change(frame: Frame) -> object:
    action, (first, *rest) = frame.step.action, frame.values
    if isinstance(first, str):  # A track, whatever it was set to.
        return action.seat, first
    return action.seat, action.verb, first is None, rest


def _effects_of_alike(frames: Sequence[Frame], card: Card, use: _Use) -> list[_Written]:
    """The effects for adjustments that differ only in the card that they were made to."""
    table, action = frames[0].before, frames[0].step.action
    thing, *rest = frames[0].values
    side: dict[str, Any] = {} if action.seat == use.seat else {"side": "enemy"}
    if isinstance(thing, str):
        by = frames[-1].table.sides[action.seat].tracks[thing]
        by -= table.sides[action.seat].tracks[thing]
        return [{thing: {**side, "by": by}}] if by and thing in table.spec.own_effects else []
    is_in_pile = use.when in table.spec.pile_triggers
    if isinstance(thing, Piece):
        return _effects_on_pieces(frames, None if is_in_pile else use.piece, side)
    counted = {("deck", "hand"): "draw", ("hand", "deck"): "bury"}.get((str(rest[0]), str(rest[1])))
    if counted and thing is None:
        return [{counted: {**side, "by": len(frames)}}]
    moved = {"from": rest[0], "to": rest[1]}
    may_be_itself = not side and rest[0] == table.spec.pile and rest[1] != table.spec.play
    return [
        {"move": moved}
        if may_be_itself and is_in_pile and frame.values[0] == card
        else {"move": {"pick": "ask", **side, **moved}}
        for frame in frames
    ]


def _effects_on_pieces(
    frames: Sequence[Frame], itself: Piece | None, side: Mapping[str, Any]
) -> list[_Written]:
    table, action, values = frames[0].before, frames[0].step.action, frames[0].values
    settings: dict[str, Any] = {}
    if action.verb == "move":
        settings = {"to": values[2]}
    elif action.verb == "boost":
        settings = ({"until": "fight"} if table.fight else {}) | {"by": values[1]}
    picked = [value.identity for f in frames if isinstance(value := f.values[0], Piece)]
    in_play = [piece.identity for piece in table.sides[action.seat].play]
    if len(picked) > 1 and sorted(picked) == sorted(in_play):
        return [{action.verb: {"pick": "all", **side, **settings}}]
    return [
        {action.verb: settings}
        if itself and identity == itself.identity
        else {action.verb: {"pick": "ask", **side, **settings}}
        for identity in picked
    ]
