"""Encodes a Sea Friends table as the inputs of the engine's network. It knows no card by name.

The order and scale of the numbers are those that the network was trained on.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from replay.games.traits import once_per_card, packed, steps, summed, yields
from replay.games.umi.attacks import guards_of
from replay.games.umi.phases import SEA_SIZE, points_left
from replay.rules.game import Table
from schemas.games.spec import OTHER
from schemas.model.cards import Card

_Numbers = tuple[float, ...]
_cached = lru_cache(maxsize=8192)
_STRONGEST = 6  # Cards of this power or more are counted together.
_IN_SEA, _IN_HAND = 2 * _STRONGEST + 8, _STRONGEST + 9  # How many numbers describe a card there.


@dataclass(frozen=True, eq=False, slots=True)
class _Traits:
    power: int
    attack: float  # Its power when it attacks.
    defence: float  # Its power when it is attacked.
    is_guard: bool
    passes_guards: bool
    is_quick: bool  # It can attack in the turn in which it is deployed.
    in_sea: _Numbers
    in_hand: _Numbers


def _harm(brought: defaultdict[str, float]) -> float:
    return brought["removes"] + 0.7 * brought["returns"] + 0.5 * brought["wipes"]


def _gain(brought: defaultdict[str, float]) -> float:
    return brought["cards"] + brought["discards"] + brought["restocks"]


@once_per_card
def _traits(card: Card) -> _Traits:
    deployed, beaten = yields(card, "on_deploy"), yields(card, "on_defeat")
    attacking, attacked = yields(card, "on_attack"), yields(card, "on_attacked")
    each_turn = yields(card, "on_attack", "on_turn_end")
    power = max(0, min(card.stats["power"], 12))
    size = [
        1.0 if min(max(power, 1), _STRONGEST) == each else 0.0 for each in range(1, _STRONGEST + 1)
    ]
    is_guard, passes = "guard" in card.keywords, "technique" in card.keywords
    none = [0.0] * _STRONGEST
    in_sea = (
        *(size + none if is_guard else none + size),
        *(1 if passes else 0, attacking["strength"] / 2, attacked["strength"] / 2, power / 6),
        *(_gain(beaten), _harm(beaten) + _harm(attacked), _gain(each_turn), _harm(each_turn)),
    )
    in_hand = (
        *(each / 2 for each in size),
        0.5 if is_guard else 0,
        0.5 if passes else 0,
        power / 6 if is_guard else 0,
        deployed["readies"],
        *(_harm(deployed), _gain(deployed), deployed["hand to sea"] + deployed["friends to sea"]),
        *(_gain(beaten) + _harm(beaten), (attacking["strength"] + attacked["strength"]) / 2),
    )
    attack, defence = power + attacking["strength"], power + attacked["strength"]
    is_quick = deployed["readies"] > 0
    return _Traits(power, attack, defence, is_guard, passes, is_quick, in_sea, in_hand)


_Cards = tuple[_Traits, ...]


def features(table: Table) -> bytes:
    seat = table.active
    mover, waiting = table.sides[seat], table.sides[OTHER[seat]]
    tally = mover.tally
    may_deploy = "attack" not in tally
    may_befriend = may_deploy and "deploy" not in tally and "friend" not in tally
    may_draw = may_befriend and "draw" not in tally and mover.deck > 0
    points = points_left(table, seat) if may_deploy else 0
    budget = points + 1 if may_befriend else points
    ours, theirs = (
        tuple([_traits(piece.card) for piece in side.play]) for side in (mover, waiting)
    )
    ready = tuple([_traits(p.card) for p in mover.play if not (p.resting or p.acted)])
    our_guards, their_guards = (
        tuple([_traits(piece.card) for piece in guards_of(table, each)])
        for each in (seat, OTHER[seat])
    )
    parts = (
        packed(
            *(table.turn <= 1, may_draw, may_befriend, may_deploy, min(points, 12) / 6),
            *steps(points, (0, 1, 2, 3, 4)),
        ),
        _counts(mover.deck, mover.hand, len(mover.pile)),
        _counts(waiting.deck, waiting.hand, len(waiting.pile)),
        _sea(ours),
        _sea(theirs),
        _assault(ready if table.turn > 1 else (), their_guards, theirs, waiting.deck),
        _assault(theirs, our_guards, ours, mover.deck),
        _assault(ours, their_guards, theirs, waiting.deck),
        _hand(tuple(map(_traits, mover.known)), mover.hand, budget, len(mover.pile)),
        _hand(
            tuple(map(_traits, waiting.known)),
            waiting.hand,
            len(waiting.pile) + 1,
            len(waiting.pile),
        ),
    )
    return b"".join(parts)


@_cached
def _counts(life: int, hand: int, friends: int) -> bytes:
    return packed(
        *(*steps(life, (0, 1, 2, 3, 4, 5, 6, 8)), min(life, 14) / 6),
        *(*steps(hand, (0, 1, 2, 3, 4)), min(hand, 10) / 4),
        *(*steps(friends, (0, 1, 2, 3, 4, 5, 7)), min(friends, 14) / 6),
    )


@_cached
def _sea(cards: _Cards) -> bytes:
    return packed(
        *steps(len(cards), tuple(range(SEA_SIZE))),
        max((card.attack for card in cards), default=0) / 4,
        max((card.defence for card in cards if card.is_guard), default=0) / 4,
        *summed([card.in_sea for card in cards], _IN_SEA),
    )


def _picked_off(attackers: list[_Traits], targets: _Cards) -> tuple[list[_Traits], int, int]:
    """Match each target, strongest first, with the weakest attacker that can beat it.

    Returns the targets beaten, how many attackers are lost in ties, and the targets' total power.
    The attackers that are used are removed from the list.
    """
    beaten, lost, power = [], 0, 0
    for target in sorted(targets, key=lambda card: -card.defence):
        able = [card for card in attackers if card.attack > target.defence]
        if able := able or [card for card in attackers if card.attack == target.defence]:
            attackers.remove(able[0])
            beaten.append(target)
            power += target.power
            if able[0].attack == target.defence:
                lost += 1
    return beaten, lost, power


def hits_on(table: Table, seat: str) -> int:
    """How many attacks the enemy's sea, once ready, could land on that player."""
    attackers = tuple(_traits(piece.card) for piece in table.sides[OTHER[seat]].play)
    hits, *_ = _past_guards(attackers, tuple(_traits(p.card) for p in guards_of(table, seat)))
    return hits


def _past_guards(attackers: _Cards, guards: _Cards) -> tuple[int, list[_Traits], int, int]:
    """Attack through guards.

    Returns the hits, the attackers free to choose a target, the guards beaten and the attackers
    lost.
    """
    left = sorted(attackers, key=lambda card: (card.passes_guards, card.attack))
    cleared, lost, _ = _picked_off(left, guards)
    passing = [card for card in attackers if card.passes_guards]
    able = left if len(cleared) == len(guards) else passing
    return max(len(able), len(passing)), able, len(cleared), lost


@_cached
def _assault(attackers: _Cards, guards: _Cards, sea: _Cards, life: int) -> bytes:
    """What one turn's attacks could do: against life, or else against the sea."""
    hits, able, cleared, lost = _past_guards(attackers, guards)
    others = tuple(card for card in sea if card not in guards)
    beaten, traded, power = _picked_off(able, others)
    return packed(
        *(len(attackers) / 3, hits / 2, not hits, cleared == len(guards), cleared / 2, lost / 2),
        *(len(beaten) / 2, traded / 2, power / 6, min((life + 1) / (hits + 0.5), 8) / 4),
        *steps(life - hits, (-2, -1, 0, 1, 2, 4)),
    )


@_cached
def _hand(known: _Cards, size: int, points: int, friends: int) -> bytes:
    fitting = sorted((card for card in known if card.power <= points), key=lambda c: c.power)
    spent = count = 0
    for card in fitting:
        if spent + card.power <= points:
            spent, count = spent + card.power, count + 1
    return packed(
        *(bool(known), min(size - len(known), 6) / 4, len(known) >= size, count / 2),
        *(bool(fitting), max((card.power for card in fitting), default=0) / 4),
        max((card.power for card in fitting if card.is_guard), default=0) / 4,
        any(card.is_quick for card in fitting),
        *(sum(1 for card in known if card.power <= friends + more) / 3 for more in (1, 2, 3)),
        *summed([card.in_hand for card in known], _IN_HAND),
    )
