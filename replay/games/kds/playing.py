"""Drawing and using cards: instructors, supports, abilities and the tantou."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from replay.games.kds.facts import Played, Supported, TantouUsed
from replay.rules.facts import AbilityUsed, Redrew
from replay.rules.game import Resolution, Rule, Table, Task, When, rule, tasks_for, triggered
from replay.rules.hands import check_taking
from replay.rules.moves import draw, move
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal


def draw_for_turn(resolution: Resolution) -> None:
    seat = resolution.table.active
    if resolution.table.sides[seat].deck:
        draw(resolution, seat, 1)
    else:
        resolution.finish(OTHER[seat], "deck-out")


def protects(piece: Piece, task: Task) -> bool:
    is_enemy_move = task.effect.name == "move" and task.seat != piece.seat
    return is_enemy_move and "protected" in piece.card.keywords


def is_scripted(card: Card) -> bool:
    """Whether the reducer knows what a card does. A card with only text may be used at any time.

    So may one that was only text when the match began, or its earlier uses might no longer fit.
    """
    return bool(card.script or card.keywords) and not card.was_played_by_hand


def _check_mulligan(table: Table, seat: str) -> Iterator[Message]:
    if "mulligans" in table.sides[seat].tally:
        yield say("one-mulligan", seat=seat)


def _mulligan(resolution: Resolution, seat: str) -> None:
    side = resolution.table.sides[seat]
    cards = side.hand + side.deck
    side.hand = min(cards, resolution.table.spec.hand_size)
    side.deck, side.known = cards - side.hand, ()
    side.count("mulligans")
    resolution.tell(Redrew(seat, side.hand))


def _check_play(table: Table, seat: str, card: Card) -> Iterator[Message]:
    tally = table.sides[seat].tally
    if "plays" in tally:
        yield say("one-instructor-per-turn", seat=seat)
    if "actions" in tally:
        yield say("play-after-action", seat=seat)
    yield from check_taking(table, seat, card, "hand")


def _play(resolution: Resolution, seat: str, card: Card) -> None:
    side = resolution.table.sides[seat]
    side.count("plays")
    move(resolution, seat, card, "hand", "field", Played)
    resolution.schedule(triggered(side.play[-1], "on_entry"))


def _moment(table: Table) -> str:
    return "in_battle" if table.fight else "in_turn"


def _check_moment(table: Table, seat: str, card: Card) -> None:
    """Refuse a support or tantou that is not for this moment: a battle, or one's own turn."""
    if is_scripted(card) and not card.script:
        raise Refusal("no-ability", card=card.name)
    for_battle = "in_battle" in card.script or not is_scripted(card)
    for_turn = "in_turn" in card.script or not is_scripted(card)
    if table.fight and for_battle:
        return
    if not for_turn:
        raise Refusal("kds.battle-only", card=card.name)
    if why := table.out_of_turn(seat):
        raise Refusal(why.code, **why.params)


def _use(resolution: Resolution, seat: str, card: Card) -> None:
    if not is_scripted(card):
        resolution.use_text(seat, card)
    effects = card.script.get(_moment(resolution.table), ())
    resolution.schedule(tasks_for(effects, seat, card))


def _check_support(table: Table, seat: str, card: Card) -> Iterator[Message]:
    _check_moment(table, seat, card)
    yield from check_taking(table, seat, card, "hand")
    for fighter in table.fighters():
        if fighter.seat == seat and "no-support" in fighter.card.keywords:
            yield say("no-support-in-battle", seat=seat, card=fighter.card.name)


def _support(resolution: Resolution, seat: str, card: Card) -> None:
    move(resolution, seat, card, "hand", "out", Supported)
    _use(resolution, seat, card)


def _check_tantou(table: Table, seat: str) -> Iterator[Message]:
    side = table.sides[seat]
    if not side.leader:
        raise Refusal("kds.no-tantou", seat=seat)
    _check_moment(table, seat, side.leader)
    if "tantou" in side.tally and is_scripted(side.leader):
        yield say("once-per-turn", card=side.leader.name)


def _tantou(resolution: Resolution, seat: str) -> None:
    side = resolution.table.sides[seat]
    assert side.leader
    side.count("tantou")
    resolution.tell(TantouUsed(seat, side.leader))
    _use(resolution, seat, side.leader)


def _check_ability(table: Table, seat: str, instructor: Piece) -> Iterator[Message]:
    card = instructor.card
    if not is_scripted(card):
        return
    if "ability" not in card.script:
        raise Refusal("no-ability", card=card.name)
    if instructor.used:
        yield say("once-per-turn", card=card.name)
    if instructor.resting and "rests-to-use" in card.keywords:
        yield say("card-resting", card=card.name)


def _ability(resolution: Resolution, seat: str, instructor: Piece) -> None:
    resting = instructor.resting or "rests-to-use" in instructor.card.keywords
    instructor = resolution.table.put(replace(instructor, used=True, resting=resting))
    resolution.tell(AbilityUsed(seat, instructor.card))
    if not is_scripted(instructor.card):
        resolution.use_text(seat, instructor.card)
    resolution.schedule(triggered(instructor, "ability"))


VERBS: Mapping[str, Rule] = {
    "mulligan": rule(When.SET_UP, _mulligan, _check_mulligan),
    "play": rule(When.OWN_TURN, _play, _check_play),
    "support": rule(When.UNDER_WAY, _support, _check_support),
    "tantou": rule(When.UNDER_WAY, _tantou, _check_tantou),
    "ability": rule(When.OWN_TURN, _ability, _check_ability),
}


def check_acting(table: Table, seat: str, instructor: Piece) -> tuple[Message, ...]:
    return instructor.check_can_act()


def act(resolution: Resolution, instructor: Piece, rests: bool) -> Piece:
    """Use up an instructor's one action of the turn: a lesson, a battle or waiting."""
    resolution.table.sides[instructor.seat].count("actions")
    acted = replace(instructor, resting=rests or instructor.resting, acted=True)
    return resolution.table.put(acted)
