"""What each effect may ask and may change, for a recorder that has no server to run it.

An outline never says what an effect does. It names the figures that the page must stop showing.
"""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from replay.rules.game import Game, Table, Task
from replay.rules.picking import HIDDEN, answer_words
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER, SEATS, GameSpec
from schemas.model.cards import Card
from schemas.model.effects import NESTED, Effect


class OutlineJson(TypedDict):
    name: str
    changes: list[str] | None  # The figures that it may change. None if it may change any.
    side: str
    zone: str  # Where the cards that it picks lie. Empty if it picks none.
    to: str
    fires: str  # The trigger of a card that it moves.
    pick: str
    kind: str
    named: str
    but: str
    resting: bool | None
    spares: dict[str, list[str]]  # The keywords that keep it off an `own` card, and an `enemy` one.
    mayNotRun: bool  # It was added during the match, and some of its uses are left to the scorer.
    asks: bool
    mayBeSupplied: bool  # The server gives the answer itself, if only one is possible.
    words: list[str]  # One that names a figure leaves the other figures as they are.
    after: dict[str, list["OutlineJson"]]  # What follows each of the words.
    later: list["OutlineJson"]  # What it books for the turn's end.


class TaskJson(OutlineJson):
    """An effect that has been raised, and has yet to run."""

    seat: str
    card: str | None
    piece: int | None


class UnderWayJson(TypedDict):
    """What a table holds that its board does not show."""

    queue: list[TaskJson]  # Any open question is first.
    booked: list[TaskJson]
    tally: dict[str, Mapping[str, int]]
    fleeting: list[int]  # The pieces with a boost that may end before the turn does.


def script_outlines(game: Game, card: Card) -> dict[str, list[OutlineJson]]:
    """An outline for each effect of a card's script, by trigger."""
    return {trigger: _outlines(game, effects) for trigger, effects in card.script.items()}


def under_way(table: Table, numbers: Mapping[int, int]) -> UnderWayJson:
    """`numbers` gives each piece's number on the board, by its identity."""

    def tasks(raised: Iterable[Task | None]) -> list[TaskJson]:
        return [
            {
                **_outline(table.game, task.effect),
                "seat": task.seat,
                "card": task.card.id if task.card else None,
                "piece": numbers[task.piece.identity] if task.piece else None,
            }
            for task in raised
            if task
        ]

    return {
        "queue": tasks((table.question, *table.queue)),
        "booked": tasks(table.booked),
        "tally": {seat: side.tally for seat, side in table.sides.items()},
        "fleeting": [
            numbers[piece.identity]
            for piece in table.pieces
            if any(boost.until != "turn" for boost in piece.boosts)
        ],
    }


def _outlines(game: Game, effects: Iterable[Effect]) -> list[OutlineJson]:
    return [_outline(game, effect) for effect in effects]


def _outline(game: Game, effect: Effect) -> OutlineJson:
    spec, op = game.spec, game.ops[effect.name]
    zone = effect.zone or spec.play if op.picks and not op.words else ""
    is_move = bool(zone) and effect.to in spec.zones
    return {
        "name": effect.name,
        "changes": _moved(spec, zone, effect.to) if is_move else _changes(game, effect),
        "side": effect.side,
        "zone": zone,
        "to": effect.to if is_move else "",
        "fires": _fired(game, zone, effect.to),
        "pick": effect.pick,
        "kind": effect.kind,
        "named": effect.named,
        "but": effect.but,
        "resting": effect.resting,
        "spares": _protections(game, effect) if zone == spec.play else {},
        "mayNotRun": bool(effect.by_hand),
        "asks": bool(op.words) or effect.pick == "ask",
        "mayBeSupplied": bool(zone) and zone not in HIDDEN and not effect.optional,
        "words": list(answer_words(game, effect)),
        "after": {w: _outlines(game, getattr(effect, w)) for w in op.words if w in NESTED},
        "later": _outlines(game, effect.then),
    }


def _changes(game: Game, effect: Effect) -> list[str] | None:
    changes = game.ops[effect.name].changes
    if changes is None:
        return None
    tracks = game.spec.tracks
    others = tracks.keys() - {effect.to} if effect.to in tracks else set()
    return [game.spec.strength if f == "strength" else f for f in changes if f not in others]


def _moved(spec: GameSpec, source: str, to: str) -> list[str]:
    figures = {spec.play: "play", spec.pile: "pile"}
    changes = [figures.get(zone, zone) for zone in (source, to)]
    return [*changes, "known"] if source == "hand" else changes


def _fired(game: Game, source: str, to: str) -> str:
    if to == game.spec.play:
        return game.on_effect_entry
    return game.on_effect_leave if (source, to) == (game.spec.play, game.spec.pile) else ""


def _protections(game: Game, effect: Effect) -> dict[str, list[str]]:
    """Ask the rules, of each keyword, whether a card that has it is safe from an effect."""
    spec, seat = game.spec, SEATS[0]

    def protects(owner: str, keyword: str) -> bool:
        card = Card("", spec.fighter, "", {}, (keyword,), {}, {})
        return game.protects(Piece(card, owner, 0, 0), Task(effect, seat))

    return {
        side: [word for word in spec.kinds[spec.fighter].keywords if protects(owner, word)]
        for side, owner in (("own", seat), ("enemy", OTHER[seat]))
    }
