"""How one line of Sea Friends ends better than another: in life, friends, and attacks to come."""

from collections.abc import Iterator

from replay.games.umi.facts import Befriended, TurnedOver
from replay.games.umi.features import hits_on
from replay.games.umi.phases import points_left, points_to_come
from replay.rules.coaching import Claim, ShownLine, is_outmatched
from replay.rules.game import Choice, Side, Table
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.wording.messages import Message, say

_DEAREST = 6  # Past this many friends, one more buys little.
_LOW_LIFE = 4


class MoreDamage(Claim, frozen=True):
    code = "damage"
    is_always_told = True
    more: int
    life: int  # The enemy's.


class MoreLife(Claim, frozen=True):
    code = "life"
    settled_by = "other"
    is_always_told = True
    life: int
    other: int


class MoreFriends(Claim, frozen=True):
    """Only friends that were made from the hand count."""

    code = "friends"
    is_of_one_move = True
    friends: int
    other: int

    def in_brief(self) -> Message | None:
        return self.worded("gain") if self.other < _DEAREST else None


class TakesTheDraw(Claim, frozen=True):
    """Only this line takes the turn's draw, though card text costs the other as much life."""

    code = "takes-draw"
    is_of_one_move = True

    def in_brief(self) -> Message:
        return say("gain.a-card")


class LosesForAFriend(Claim, frozen=True):
    """A card attacks a stronger one and so becomes a friend, for `more` points next turn."""

    code = "loses-for-friend"
    retells = "saves"
    card: str
    more: int


class SpendsPoints(Claim, frozen=True):
    """This line also deploys `cards`, with `more` of the points that the other has `left`."""

    code = "spends-points"
    retells = "adds"
    cards: list[str]
    more: int
    left: int

    def in_brief(self) -> Message:
        code = "gain.all-points" if self.more == self.left else "gain.some-points"
        return say(code, more=self.more, left=self.left)


class FewerEnemyFriends(Claim, frozen=True):
    code = "enemy-friends"
    fewer: int


class StopsFinalAttack(Claim, frozen=True):
    """Only in the other line can the enemy's sea land more attacks than the seat has life."""

    code = "stops-final-attack"


class FewerHits(Claim, frozen=True):
    code = "fewer-hits"
    hits: int
    other: int


class ThreatensFinalAttack(Claim, frozen=True):
    code = "threatens-final-attack"


class MorePower(Claim, frozen=True):
    code = "sea-power"
    power: int
    other: int


class LessEnemyPower(Claim, frozen=True):
    code = "enemy-sea-power"
    power: int
    other: int


class KeepsStronger(Claim, frozen=True):
    """The card that only the other line makes a friend has more power than this line's friend."""

    code = "keeps-stronger"
    settled_by = "other"
    card: str
    power: int


class KeepsCheaper(Claim, frozen=True):
    """The card that only the other line makes a friend costs less than this line's friend."""

    code = "keeps-cheaper"
    settled_by = "other"
    card: str
    power: int


class KeepsGuard(Claim, frozen=True):
    """The card that only the other line makes a friend is a guard, and this line's is not."""

    code = "keeps-guard"
    settled_by = "other"
    card: str


class KeepsOutOfReach(Claim, frozen=True):
    """A card stays in the hand. The other line deploys it where `attacker` has more power."""

    code = "keeps-out-of-reach"
    card: str
    attacker: str


def claims(view: Table, one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    if (more := other.enemy.deck - one.enemy.deck) > 0:
        yield MoreDamage(0.8 * more, more, one.enemy.deck)
    if (more := one.own.deck - other.own.deck) > 0:
        worth = more * (1.5 if other.own.deck < _LOW_LIFE else 0.85)
        yield MoreLife(worth, one.own.deck, other.own.deck)
    if one.moves("draw") and not other.moves("draw") and one.own.deck >= other.own.deck:
        yield TakesTheDraw(0.8)
    if one.end.result:
        return
    yield from _in_friends(view, one, other)
    yield from _in_lost_attacks(one, other)
    yield from _in_points(one, other)
    yield from _in_seas(one, other)
    yield from _in_exposure(view, one, other)
    if view.active == one.seat and not other.end.result:
        yield from _in_attacks_to_come(one, other)


def _made_friends(line: ShownLine) -> list[Card | None]:
    return [fact.card for fact in line.facts(Befriended) if fact.seat == line.seat]


def _in_friends(view: Table, one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    made, were = _made_friends(one), _made_friends(other)
    friends, was = len(one.own.pile), len(other.own.pile)
    if len(made) > len(were) and friends > was:
        yield MoreFriends(0.9 if was < _DEAREST else 0.3, friends, was)
    fewer = len(other.enemy.pile) - len(one.enemy.pile)
    if fewer > 0 and one.enemy.deck > other.enemy.deck and len(one.enemy.pile) < _DEAREST:
        yield FewerEnemyFriends(0.25, fewer)
    given, kept = next(iter(made), None), next(iter(were), None)
    if not given or not kept or kept not in one.own.known or kept not in view.sides[one.seat].known:
        return
    if any(kept in each.cards for each in one.moves("deploy")):
        return  # To say that it stays in the hand would read as false beside another copy's deploy.
    power = kept.stats["power"]
    if "guard" in kept.keywords and "guard" not in given.keywords:
        yield KeepsGuard(0.65, kept.name)
    elif power > given.stats["power"]:
        yield KeepsStronger(0.65, kept.name, power)
    elif power < given.stats["power"]:
        yield KeepsCheaper(0.65, kept.name, power)


def is_thrown_away(line: ShownLine, attack: Choice) -> bool:
    """Whether an attack of this line is on a stronger card, and loses the attacker."""
    attacker = attack.values[0]
    assert isinstance(attacker, Piece)
    return is_outmatched(attack, "power") and line.end.piece(attacker.identity) is None


def _in_lost_attacks(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    lost = [e.cards[0] for e in one.moves("attack", "technique") if is_thrown_away(one, e)]
    more = points_to_come(one.end, one.seat) - points_to_come(other.end, one.seat)
    if len(lost) != 1 or more <= 0 or len(one.own.pile) != len(other.own.pile) + 1:
        return
    if one.own.pile.count(lost[0]) > other.own.pile.count(lost[0]):
        yield LosesForAFriend(0.45, lost[0].name, more)


def _deployed(line: ShownLine) -> list[Card]:
    return [card for each in line.moves("deploy") for card in each.values if isinstance(card, Card)]


def only_deployed_in(one: ShownLine, other: ShownLine) -> list[Card]:
    cards = _deployed(one)
    for card in _deployed(other):
        if card in cards:
            cards.remove(card)
    return cards


def _in_points(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    extra = only_deployed_in(one, other)
    closing = (s.before for s in other.steps if s.choice.verb in ("attack", "technique", "end"))
    table, more = next(closing, None), sum(map(_power_of, extra))
    if not table or not more or only_deployed_in(other, one):
        return
    if more <= (left := points_left(table, one.seat)):
        yield SpendsPoints(1.55 * len(extra), [card.name for card in extra], more, left)


def _power_of(card: Card) -> int:
    return card.stats["power"]


def _power(side: Side) -> int:
    return sum(_power_of(piece.card) for piece in side.play)


def _in_seas(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    """Where a sea has more cards, the shared claims say it better, so these count for little."""
    power, was = _power(one.own), _power(other.own)
    if power > was:
        is_larger = len(one.own.play) > len(other.own.play)
        yield MorePower(0.01 if is_larger else 0.35 * (power - was), power, was)
    power, was = _power(one.enemy), _power(other.enemy)
    if power < was and len(one.enemy.play) >= len(other.enemy.play):
        yield LessEnemyPower(0.35 * (was - power), power, was)


def _in_exposure(view: Table, one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    strongest = max((piece.card for piece in other.enemy.play), key=_power_of, default=None)
    if not strongest or one.moves("deploy"):
        return
    for piece in other.own.play:
        card, is_new = piece.card, not view.piece(piece.identity)
        is_held = card in one.own.known and card not in _made_friends(one)
        if is_new and is_held and _power_of(card) < _power_of(strongest):
            yield KeepsOutOfReach(0.7, card.name, strongest.name)
            return


def can_be_finished(table: Table, seat: str) -> bool:
    """Whether the enemy's sea alone has the attacks to beat a seat in one turn."""
    return hits_on(table, seat) > table.sides[seat].deck


def _in_attacks_to_come(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    seat, enemy = one.seat, OTHER[one.seat]
    hits, were = hits_on(one.end, seat), hits_on(other.end, seat)
    if can_be_finished(other.end, seat) and not can_be_finished(one.end, seat):
        yield StopsFinalAttack(4)
    elif hits < were:
        yield FewerHits(0.6 * (were - hits), hits, were)
    if can_be_finished(one.end, enemy) and not can_be_finished(other.end, enemy):
        yield ThreatensFinalAttack(1.5)


def proviso(line: ShownLine) -> Message | None:
    """A warning for a winning line. With no list of the enemy's deck, any life may be a trap."""
    is_blind = line.enemy.listed is None and line.facts(TurnedOver)
    return say("why.barring-traps") if is_blind else None
