"""Encodes a KDS table as the inputs of the engine's network.

The order and scale of the numbers are those that the network was trained on. Parts are cached,
since a search changes few at once.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from replay.games.kds.lessons import shortfall, to_go
from replay.games.traits import once_per_card, packed, steps, summed, with_odds, yields
from replay.rules.game import Side, Table
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.games.spec import OTHER
from schemas.model.cards import Card

_Numbers = tuple[float, ...]
_cached = lru_cache(maxsize=8192)
_NO_BATTLE = packed(*[0] * 15)
_IN_PLAY, _IN_HAND = 8, 25  # How many numbers describe a card there.


class _InPlay(NamedTuple):
    """The inputs that describe an instructor in play."""

    removal: float
    readying: float
    boxes_each_turn: float
    removal_on_leaving: float
    gain_on_leaving: float
    battle_strength: float
    protected: float
    no_support: float


@dataclass(frozen=True, eq=False, slots=True)
class _Traits:
    """What the network is told of one card."""

    name: str
    is_instructor: bool
    combat: int
    lesson: int
    each_turn: float  # Boxes that it adds in a turn, beyond its lesson power.
    at_once: int  # Boxes that it is sure of in the turn in which it is used.
    tempo: float  # Boxes for its owner and against the enemy, in that turn.
    in_battle: float
    removes: bool  # Whether its ability removes a card.
    partner: str  # The name that it brings in from the hand.
    in_play: _InPlay
    in_hand: _Numbers


@once_per_card
def _traits(card: Card) -> _Traits:
    used, turn = (
        yields(card, "on_entry", "in_turn"),
        yields(card, "ability", "on_turn_end", "on_lesson"),
    )
    battle = yields(card, "in_battle", "on_attack", "on_attacked", "on_battle")
    left, is_instructor = yields(card, "on_leave"), card.kind == "instructor"
    combat, lesson = (max(0, min(card.stats.get(stat, 0), 9)) for stat in ("combat", "lesson"))
    own = ("academic", "skill", "either_track", "lesson")
    gain, each_turn = sum(used[each] for each in own), sum(turn[each] for each in own)
    each_turn += sum(turn[f"enemy {each}"] for each in own) + 2 * turn["team_lesson"]
    setback = sum(used[f"enemy {each}"] for each in own)
    now = 0 if used["readies"] < 0 else lesson + each_turn
    in_play = _InPlay(
        removal=turn["removes"] + turn["returns"] + turn["wipes"],
        readying=turn["readies"],
        boxes_each_turn=each_turn,
        removal_on_leaving=left["removes"] + left["returns"] + left["wipes"],
        gain_on_leaving=left["cards"] + turn["cards"] + sum(left[each] for each in own) / 2,
        battle_strength=battle["strength"] + turn["strength"] / 2 + 2 * battle["removes"],
        protected=1 if "protected" in card.keywords else 0,
        no_support=1 if "no-support" in card.keywords else 0,
    )
    in_hand = (
        *((0.5, 0) if is_instructor else (0, 0.5)),
        *(lesson / 8, combat / 8),
        *((gain / 2, 0) if is_instructor else (0, gain / 2)),
        *(used[f"enemy {track}"] / 4 for track in TRACKS),
        *(used[each] for each in ("removes", "wipes", "returns", "discards", "hand to field")),
        *(used["cards"] / 2, used["strength"] / 3, used["team_lesson"], used["restocks"] / 2),
        0 if is_instructor else used["readies"],
        battle["wipes"] + battle["removes"],
        0 if is_instructor else battle["strength"] / 2,
        *(in_play.removal, in_play.readying, in_play.removal_on_leaving, each_turn),
        1 if lesson >= 4 else 0,
    )
    brought = (effect.named for effect, _ in with_odds(card.script.get("on_entry", ())))
    return _Traits(
        name=card.name,
        is_instructor=is_instructor,
        combat=combat,
        lesson=lesson,
        each_turn=each_turn,
        at_once=int(now + gain),
        tempo=now + gain + setback,
        in_battle=battle["strength"],
        removes=in_play.removal > 0,
        partner=next(filter(None, brought), ""),
        in_play=in_play,
        in_hand=in_hand,
    )


def features(table: Table) -> bytes:
    mover, waiting = table.sides[table.active], table.sides[OTHER[table.active]]
    beaten, battle = _battle(table) if table.fight else ((), _NO_BATTLE)
    ours, theirs = ([p for p in side.play if p.identity not in beaten] for side in (mover, waiting))
    tally = mover.tally
    ready = [piece for piece in ours if not (piece.resting or piece.acted)]
    team = tally.get("lesson", 0)
    may_play = mover.hand > 0 and "plays" not in tally and "actions" not in tally
    our_board, their_board = (
        tuple([(_traits(piece.card), piece.resting) for piece in pieces])
        for pieces in (ours, theirs)
    )
    powers = tuple([max(0, piece.stat("lesson") + team) for piece in ready])
    our_race, our_short = _race(*to_go(mover), powers, our_board, _teaches(mover))
    their_powers = tuple([traits.lesson for traits, _ in their_board])
    their_race, their_short = _race(*to_go(waiting), their_powers, their_board, _teaches(waiting))
    attackers = tuple([p.stat("combat") for p in ready])
    targets = tuple([(p.stat("combat"), _traits(p.card).lesson) for p in theirs if p.resting])
    parts = (
        packed(
            *(not table.turn, may_play, min(len(table.booked), 2), team, len(ready) / 3),
            _teaches(mover) and bool(ready),
            "tantou" in tally,
            mover.deck < waiting.deck,
        ),
        battle,
        our_race,
        their_race,
        _board(our_board),
        _board(their_board),
        packed(*_battle_gains(attackers, targets)),
        _exposure(our_board, their_board),
        _exposure(their_board, our_board),
        _counts(mover.hand, mover.deck, _leader(mover)),
        _counts(waiting.hand, waiting.deck, _leader(waiting)),
        _hand(tuple(map(_traits, mover.known)), mover.hand, our_short, may_play),
        _hand(tuple(map(_traits, waiting.known)), waiting.hand, their_short, True),
    )
    return b"".join(parts)


def _leader(side: Side) -> _Traits | None:
    return _traits(side.leader) if side.leader else None


def _teaches(side: Side) -> int:
    """What the tantou can still add to a lesson."""
    return _traits(side.leader).at_once if side.leader and "tantou" not in side.tally else 0


def _battle(table: Table) -> tuple[tuple[int, ...], bytes]:
    """The fighters who would go out as things stand, and what a support could change."""
    attacker, defender = table.fighters()
    lead = attacker.stat("combat") - defender.stat("combat")
    if lead == 0:
        beaten: tuple[int, ...] = (defender.identity, attacker.identity)
    else:
        beaten = (defender.identity if lead > 0 else attacker.identity,)
    return beaten, packed(
        1, *steps(lead, (-3, -2, -1, 0, 1, 2)), *_stake(attacker), *_stake(defender)
    )


def _stake(fighter: Piece) -> _Numbers:
    traits = _traits(fighter.card)
    in_play = traits.in_play
    return traits.lesson / 3, traits.combat / 3, in_play.removal_on_leaving, in_play.no_support


_Board = tuple[tuple[_Traits, bool], ...]  # Each instructor, and whether it rests.


@_cached
def _race(
    academic: int, skill: int, powers: tuple[int, ...], board: _Board, tantou: int
) -> tuple[bytes, int]:
    """Encode a seat's race to graduate, and give the boxes that it would still lack.

    `powers` are the lessons still to give in that seat's present or next turn.
    """
    short, total = shortfall(academic, skill, powers), sum(powers)
    extra = sum(traits.each_turn for traits, _ in board)
    wasted = short - max(0, academic + skill - total)
    short = max(0, short - int(extra) - (tantou if powers else 0))
    pace = sum(traits.lesson for traits, _ in board) + extra + tantou
    numbers = packed(
        *(academic / 10, skill / 19, not academic, not skill, wasted / 2),
        *(academic > 6, academic > 8, skill > 15, skill > 17, short / 15, min(total, 20) / 10),
        *steps(short, (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20)),
        *steps(int(short - pace), (0, 2, 4, 6, 8, 10, 13)),
        *(short / (pace + 4) / 3, max(0, short - 2 * pace) / 15),
    )
    return numbers, short


@_cached
def _board(board: _Board) -> bytes:
    cards = [traits for traits, _ in board]
    by_combat = [0.0] * 10
    for traits, resting in board:
        first = 5 if resting else 0  # Five places for ready instructors, then five for resting.
        by_combat[first + min(max(traits.combat, 1), 5) - 1] += traits.lesson / 3
    return packed(
        *steps(len(cards), (0, 1, 2, 3)),
        min(sum(card.lesson for card in cards), 25) / 8,
        min(sum(card.combat for card in cards), 25) / 8,
        max((card.combat for card in cards), default=0) / 4,
        max((card.lesson for card in cards), default=0) / 4,
        any(traits.removes and not resting for traits, resting in board),
        *by_combat,
        *summed([card.in_play for card in cards], _IN_PLAY),
    )


@_cached
def _exposure(board: _Board, enemy: _Board) -> bytes:
    """What the enemy's next turn could take: by battle, by battle with a support, by ability."""
    targets = tuple([(traits.combat, traits.lesson) for traits, resting in board if resting])
    attackers = [traits.combat for traits, _ in enemy]
    open_to_effects = [traits.lesson for traits, _ in board if not traits.in_play.protected]
    can_remove = any(traits.removes for traits, _ in enemy)
    _, traded_with_support, _ = _battle_gains(tuple(combat + 1 for combat in attackers), targets)
    return packed(
        *_battle_gains(tuple(attackers), targets),
        traded_with_support,
        max(open_to_effects, default=0) / 3 if can_remove else 0,
    )


@_cached
def _battle_gains(attackers: tuple[int, ...], targets: tuple[tuple[int, int], ...]) -> _Numbers:
    """The lesson power that attackers can beat or trade with, and how many targets would leave."""
    left, beaten, traded, count = sorted(attackers), 0, 0, 0
    for combat, lesson in sorted(targets, key=lambda target: -target[1]):
        able = [each for each in left if each > combat] or [each for each in left if each == combat]
        if able:
            left.remove(able[0])
            if able[0] > combat:
                beaten += lesson
            else:
                traded += lesson
            count += 1
    return beaten / 4, traded / 4, count / 2


@_cached
def _counts(hand: int, deck: int, leader: _Traits | None) -> bytes:
    return packed(
        *(*steps(hand, (0, 1, 2, 3)), min(hand, 9) / 5),
        *(*steps(deck, (0, 1, 2, 4, 7)), min(deck, 20) / 15),
        *((leader.at_once, leader.in_battle) if leader else (0, 0)),
    )


@_cached
def _hand(known: tuple[_Traits, ...], size: int, short: int, may_play: bool) -> bytes:
    instructors = [card for card in known if card.is_instructor]
    tempo = [*sorted((card.tempo for card in instructors), reverse=True), 0, 0, 0]
    lesson = [*sorted((card.lesson for card in instructors), reverse=True), 0, 0]
    reach = max((card.at_once for card in instructors), default=0) if may_play else 0
    reach += sum(card.at_once for card in known if not card.is_instructor)
    names, unknown = {card.name for card in instructors}, size - len(known)
    return packed(
        *(bool(known), min(unknown, 6) / 4, not unknown, not (unknown or instructors)),
        *(not unknown and len(instructors) <= 1, tempo[0] / 5, tempo[1] / 5, tempo[2] / 5),
        *(lesson[0] / 4, lesson[1] / 4, max((card.combat for card in instructors), default=0) / 4),
        *(tempo[0] / 5 if may_play else 0, any(card.partner in names for card in instructors)),
        *(steps(short - reach, (0, 1, 2, 4)) if known else (0,) * 4),
        *summed([card.in_hand for card in known], _IN_HAND),
    )
