"""Battles, and waiting to stay out of them."""

from collections.abc import Iterator, Mapping

from replay.games.kds.acting import act, check_acting
from replay.rules.game import Resolution, Rule, When, triggered
from replay.rules.moves import settle_fight
from replay.rules.table import Fight, Piece, Table
from schemas.wording.messages import Message, say


def _check_battle(table: Table, seat: str, attacker: Piece, defender: Piece) -> Iterator[Message]:
    yield from check_acting(table, seat, attacker)
    if "slow" in attacker.card.keywords and attacker.entered == table.turn:
        yield say("attack-on-entry-turn", card=attacker.card.name)
    if not defender.resting:
        yield say("target-not-resting", card=defender.card.name)


def _battle(resolution: Resolution, seat: str, attacker: Piece, defender: Piece) -> None:
    attacker = act(resolution, attacker, rests=True)
    resolution.table.fight = Fight(seat, attacker.by, defender.by)
    resolution.tell("attacked", seat=seat, card=attacker.card, target=defender.card)
    resolution.schedule(
        triggered(attacker, "on_attack", "on_battle")
        + triggered(defender, "on_attacked", "on_battle")
    )


def _wait(resolution: Resolution, seat: str, instructor: Piece) -> None:
    act(resolution, instructor, rests=False)
    resolution.tell("kds.waited", seat=seat, card=instructor.card)


VERBS: Mapping[str, Rule] = {
    "battle": Rule(When.OWN_TURN, _battle, _check_battle),
    "resolve": Rule(When.OWN_FIGHT, lambda resolution, seat: settle_fight(resolution)),
    "wait": Rule(When.OWN_TURN, _wait, check_acting),
}
