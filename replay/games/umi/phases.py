"""The first three phases of a turn (draw, friend, deploy), and the order that all four keep."""

from collections.abc import Iterator, Mapping

from replay.games.umi.facts import Befriended, Deployed
from replay.rules.facts import AbilityUsed
from replay.rules.game import Resolution, Rule, Table, When, rule, triggered
from replay.rules.hands import check_taking
from replay.rules.moves import draw, move
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term

SEA_SIZE = 6
_ORDER = ("draw", "friend", "deploy", "attack")


def _check_order(table: Table, seat: str, phase: str) -> Iterator[Message]:
    if any(later in table.sides[seat].tally for later in _ORDER[_ORDER.index(phase) + 1 :]):
        yield say("step-order", seat=seat)


def _balance(table: Table, seat: str) -> int:
    """The points left to deploy with. Once it is below 0, even a card of cost 0 may not follow."""
    side = table.sides[seat]
    if "budget-counts-sea" in table.options:
        return len(side.pile) - sum(piece.card.stats["power"] for piece in side.play)
    return side.tally.get("budget", len(side.pile)) - side.tally.get("spent", 0)


def points_left(table: Table, seat: str) -> int:
    return max(0, _balance(table, seat))


def points_to_come(table: Table, seat: str) -> int:
    """The points with which a seat would begin its next turn, as the table stands."""
    is_cumulative = "budget-counts-sea" in table.options
    return points_left(table, seat) if is_cumulative else len(table.sides[seat].pile)


def _check_draw(table: Table, seat: str) -> Iterator[Message]:
    yield from check_taking(table, seat, None, "deck")
    if "draw" in table.sides[seat].tally:
        yield say("one-draw-per-turn", seat=seat)
    yield from _check_order(table, seat, "draw")


def _draw(resolution: Resolution, seat: str) -> None:
    resolution.table.sides[seat].count("draw")
    draw(resolution, seat, 1)


def _check_friend(table: Table, seat: str, card: Card | None) -> Iterator[Message]:
    if "friend" in table.sides[seat].tally:
        yield say("one-friend-per-turn", seat=seat)
    yield from _check_order(table, seat, "friend")
    yield from check_taking(table, seat, card, "hand")


def _friend(resolution: Resolution, seat: str, card: Card | None) -> None:
    resolution.table.sides[seat].count("friend")
    move(resolution, seat, card, "hand", "friends", Befriended)


def _check_deploy(table: Table, seat: str, card: Card) -> Iterator[Message]:
    yield from _check_order(table, seat, "deploy")
    if (cost := card.stats["power"]) > _balance(table, seat):
        points = points_left(table, seat)
        yield say("overspending", seat=seat, card=card.name, cost=cost, points=points)
    if len(table.sides[seat].play) >= SEA_SIZE:
        yield say("no-room", seat=seat, zone=term("sea"), room=SEA_SIZE)
    yield from check_taking(table, seat, card, "hand")


def _deploy(resolution: Resolution, seat: str, card: Card) -> None:
    side = resolution.table.sides[seat]
    if "deploy" not in side.tally:
        side.count("budget", len(side.pile))  # Friends gained later in the turn add nothing.
    side.count("deploy")
    side.count("spent", card.stats["power"])
    move(resolution, seat, card, "hand", "sea", Deployed)
    resolution.schedule(triggered(side.play[-1], "on_deploy"))


def _ability(resolution: Resolution, seat: str, card: Card) -> None:
    resolution.tell(AbilityUsed(seat, card))
    resolution.use_text(seat, card)


VERBS: Mapping[str, Rule] = {
    "draw": rule(When.OWN_TURN, _draw, _check_draw),
    "friend": rule(When.OWN_TURN, _friend, _check_friend),
    "deploy": rule(When.OWN_TURN, _deploy, _check_deploy),
    "ability": rule(When.ALWAYS, _ability, offered=False),
}
