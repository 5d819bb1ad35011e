"""Battles, and waiting to stay out of them."""

from collections.abc import Iterator, Mapping

from replay.games.kds.facts import Waited
from replay.games.kds.playing import act, check_acting
from replay.rules.facts import Attacked
from replay.rules.game import Fight, Resolution, Rule, Table, When, rule, triggered
from replay.rules.moves import settle_fight
from replay.rules.pieces import Piece
from schemas.wording.messages import Message, say


def _check_battle(table: Table, seat: str, attacker: Piece, defender: Piece) -> Iterator[Message]:
    yield from check_acting(table, seat, attacker)
    if "slow" in attacker.card.keywords and attacker.entered == table.turn:
        yield say("attack-on-entry-turn", card=attacker.card.name)
    if not defender.resting:
        yield say("target-not-resting", card=defender.card.name)


def _battle(resolution: Resolution, seat: str, attacker: Piece, defender: Piece) -> None:
    attacker = act(resolution, attacker, rests=True)
    resolution.table.fight = Fight(seat, attacker.identity, defender.identity)
    resolution.tell(Attacked(seat, attacker.card, defender.card))
    resolution.schedule(
        triggered(attacker, "on_attack")
        + triggered(attacker, "on_battle")
        + triggered(defender, "on_attacked")
        + triggered(defender, "on_battle")
    )


def _resolve(resolution: Resolution, seat: str) -> None:
    settle_fight(resolution)


def _wait(resolution: Resolution, seat: str, instructor: Piece) -> None:
    act(resolution, instructor, rests=False)
    resolution.tell(Waited(seat, instructor.card))


VERBS: Mapping[str, Rule] = {
    "battle": rule(When.OWN_TURN, _battle, _check_battle),
    "resolve": rule(When.OWN_FIGHT, _resolve),
    "wait": rule(When.OWN_TURN, _wait, check_acting),
}
