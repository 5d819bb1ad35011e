"""Which cards an effect may pick, and whether it has anything to ask about."""

from collections.abc import Sequence

from replay.rules.game import Game, Table, Task
from replay.rules.moves import has_room
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.model.effects import Effect
from schemas.text.spelling import fold

HIDDEN = ("hand", "deck")
_SEATS = {
    own: {"own": (own,), "enemy": (enemy,), "either": (enemy, own)} for own, enemy in OTHER.items()
}


def seats_of(task: Task) -> tuple[str, ...]:
    """The sides that the effect reaches, the enemy's first."""
    return _SEATS[task.seat][task.effect.side]


def answer_words(game: Game, effect: Effect) -> tuple[str, ...]:
    """The words, as opposed to cards, that can answer an effect's question."""
    words = game.ops[effect.name].words
    return (*words, "none") if effect.optional else words


def is_private(effect: Effect) -> bool:
    """Whether an effect moves a card between hidden zones, so that only its owner sees it."""
    return effect.zone in HIDDEN and effect.to in HIDDEN


def card_fits(task: Task, card: Card) -> bool:
    effect = task.effect
    if effect.kind and card.kind != effect.kind:
        return False
    if effect.named and fold(effect.named) not in map(fold, (card.name, *card.aliases)):
        return False
    return not (effect.but == "namesakes" and task.card and card.id == task.card.id)


def piece_fits(game: Game, task: Task, piece: Piece) -> bool:
    effect = task.effect
    if effect.resting is not None and piece.resting != effect.resting:
        return False
    if effect.but == "self" and task.piece and piece.identity == task.piece.identity:
        return False
    return card_fits(task, piece.card) and not game.protects(piece, task)


def pieces_for(table: Table, task: Task) -> list[Piece]:
    """The cards in play that the effect may pick, in the order in which they would leave."""
    found = []
    for piece in _in_reach(table, task):
        if piece_fits(table.game, task, piece):
            found.append(piece)
    return found


def _in_reach(table: Table, task: Task) -> Sequence[Piece]:
    pick = task.effect.pick
    if pick == "ask" or pick == "all":
        reached: tuple[Piece, ...] = ()
        for seat in seats_of(task):
            reached += table.sides[seat].play[::-1]
        return reached
    if pick == "fighters":
        seats = seats_of(task)
        return [piece for piece in table.fighters()[::-1] if piece.seat in seats]
    if pick == "self":
        one = table.sides[task.piece.seat].piece(task.piece.identity) if task.piece else None
    else:
        one = table.piece(getattr(table.fight, pick)) if table.fight else None
    return (one,) if one else ()


def may_pick(table: Table, task: Task, thing: Piece | Card | None) -> bool:
    """Whether an effect that asks may pick that face-up card."""
    if isinstance(thing, Piece):
        return thing.seat in seats_of(task) and piece_fits(table.game, task, thing)
    return thing in face_up_for(table, task)


def pile_cards_for(table: Table, task: Task) -> list[Card]:
    effect = task.effect
    pile = [card for card in table.sides[seats_of(task)[0]].pile if card and card_fits(task, card)]
    if effect.to == table.spec.play:
        pile = [card for card in pile if card.kind == table.spec.fighter]
    is_there = task.card in pile and effect.side == "own"
    if effect.pick == "self":
        return [task.card] if task.card and is_there else []
    if effect.but == "self" and task.card and is_there:
        pile.remove(task.card)
    return pile


def face_up_for(table: Table, task: Task) -> list[Piece] | list[Card]:
    """The cards in play or in a pile that an effect may pick."""
    if not task.effect.zone:
        return pieces_for(table, task)
    return [] if task.effect.zone in HIDDEN else pile_cards_for(table, task)


def has_candidate(table: Table, task: Task) -> bool:
    """Whether an effect that asks has anything to ask about.

    It goes by what is face up and by counts alone, so that no secret decides which lines follow.
    """
    effect = task.effect
    if table.game.ops[effect.name].words:
        return True
    seats = seats_of(task)
    if effect.to == table.spec.play and not has_room(table, seats[0]):
        return False
    if effect.zone in HIDDEN:
        return bool(getattr(table.sides[seats[0]], effect.zone))
    if effect.zone:
        return bool(pile_cards_for(table, task))
    for seat in seats:
        for piece in table.sides[seat].play:
            if piece_fits(table.game, task, piece):
                return True
    return False
