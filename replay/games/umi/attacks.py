"""Attacks, the damage that they do, traps, and the two ways in which a match ends."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from replay.games.umi.facts import (
    AttackedPlayer,
    Cancelled,
    Hit,
    Stalled,
    TechniqueUsed,
    TrapCause,
    TrapSprung,
    TurnedOver,
)
from replay.rules.facts import Attacked, Deed, Fact
from replay.rules.game import (
    Fight,
    Op,
    Resolution,
    Rule,
    Table,
    Task,
    When,
    rule,
    tasks_for,
    triggered,
)
from replay.rules.moves import close_fight, move, settle_fight
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.model.effects import Effect
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_TURN_OVER = Effect("turn_over", pick="ask", zone="deck", to="friends", top=1)


def guards_of(table: Table, seat: str) -> list[Piece]:
    must_be_ready = "guards-must-be-ready" in table.options
    return [
        piece
        for piece in table.sides[seat].play
        if "guard" in piece.card.keywords and not (must_be_ready and piece.resting)
    ]


def _check_attacker(table: Table, attacker: Piece) -> Iterator[Message]:
    if table.turn == 1:
        yield say("attack-on-turn-one")
    yield from attacker.check_can_act()


def _check_attack(
    table: Table, seat: str, attacker: Piece, target: Piece | str
) -> Iterator[Message]:
    yield from _check_attacker(table, attacker)
    if (guards := guards_of(table, OTHER[seat])) and target not in guards:
        yield say("past-a-guard", guards=list(dict.fromkeys(guard.card.name for guard in guards)))


def _check_technique(
    table: Table, seat: str, attacker: Piece, target: Piece | str
) -> Iterator[Message]:
    """Check an attack by technique, which may pass guards if its text allows other targets."""
    yield from _check_attacker(table, attacker)
    if "technique" not in attacker.card.keywords:
        yield say("no-technique", card=attacker.card.name)


def _attack(resolution: Resolution, seat: str, attacker: Piece, target: Piece | str) -> None:
    table = resolution.table
    table.sides[seat].count("attack")
    attacker = table.put(replace(attacker, resting=True, acted=True))
    triggers = triggered(attacker, "on_attack")
    if isinstance(target, Piece):
        table.fight = Fight(seat, attacker.identity, target.identity)
        resolution.tell(Attacked(seat, attacker.card, target.card))
        triggers += triggered(target, "on_attacked")
    else:
        table.fight = Fight(seat, attacker.identity, 0)
        resolution.tell(AttackedPlayer(seat, attacker.card, OTHER[seat]))
    resolution.schedule(triggers)


def _technique(resolution: Resolution, seat: str, attacker: Piece, target: Piece | str) -> None:
    resolution.tell(TechniqueUsed(attacker.card))
    _attack(resolution, seat, attacker, target)


def _resolve(resolution: Resolution, seat: str) -> None:
    attacker, *defender = resolution.table.fighters()
    if defender:
        settle_fight(resolution)
        return
    resolution.tell(Hit(seat, attacker.card, OTHER[seat]))
    close_fight(resolution)
    if resolution.table.sides[OTHER[seat]].deck:
        resolution.schedule((Task(_TURN_OVER, OTHER[seat]),))
    else:
        resolution.finish(seat, "final-attack")


def damage_dealt(fact: Fact) -> Deed | None:
    return Deed(fact.seat, fact.card) if isinstance(fact, Hit) else None


def _turn_over(resolution: Resolution, task: Task, answer: Sequence[Card | None]) -> None:
    (card,) = answer
    move(resolution, task.seat, card, "deck", "friends", TurnedOver)
    if card and ("trap" in card.keywords or "on_trap" in card.script):
        resolution.tell(TrapSprung(task.seat, card))
        resolution.table.cause = TrapCause(task.seat, card)
        effects = _sparing_itself(card.script.get("on_trap", ()))
        resolution.schedule(tasks_for(effects, task.seat, card))


def _sparing_itself(effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """A trap's effects, changed so that they cannot pick the trap itself.

    The reducer has already placed the trap among the friends when they run.
    """
    return tuple(
        replace(
            effect,
            but=effect.but or ("self" if effect.zone == "friends" else ""),
            win=_sparing_itself(effect.win),
            lose=_sparing_itself(effect.lose),
            then=_sparing_itself(effect.then),
        )
        for effect in effects
    )


def _cancel(resolution: Resolution, seat: str) -> None:
    resolution.tell(Cancelled())
    close_fight(resolution)


def _check_stalemate(table: Table, seat: str) -> tuple[()]:
    if why := table.out_of_turn(table.active):  # Either seat may say it, but not in an attack.
        raise Refusal(why.code, **why.params)
    return ()


def _stalemate(resolution: Resolution, seat: str) -> None:
    lead = resolution.table.sides["A"].deck - resolution.table.sides["B"].deck
    resolution.tell(Stalled())
    resolution.finish("A" if lead > 0 else "B" if lead < 0 else "draw", "stalemate")


VERBS: Mapping[str, Rule] = {
    "attack": rule(When.OWN_TURN, _attack, _check_attack),
    "technique": rule(When.OWN_TURN, _technique, _check_technique),
    "resolve": rule(When.OWN_FIGHT, _resolve),
    "cancel": rule(When.OWN_FIGHT, _cancel),
    "stalemate": rule(When.UNDER_WAY, _stalemate, _check_stalemate, offered=False),
}
OPS: Mapping[str, Op] = {_TURN_OVER.name: Op(_turn_over, by_chance=True)}
