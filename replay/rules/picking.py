"""Which cards an effect may pick, and whether it has anything to ask about."""

from replay.rules.game import Game
from replay.rules.moves import has_room
from replay.rules.pieces import Piece
from replay.rules.table import Table, Task
from schemas.games.shape import OTHER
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


def asks(game: Game, effect: Effect) -> bool:
    return effect.pick == "ask" or bool(game.ops[effect.name].words)


def answer_words(game: Game, effect: Effect) -> tuple[str, ...]:
    return game.ops[effect.name].words + ("none",) * effect.optional


def is_private(effect: Effect) -> bool:
    """A card that goes from one hidden zone to the other is named to its owner alone."""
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
    if effect.but == "self" and task.piece and piece.by == task.piece.by:
        return False
    return card_fits(task, piece.card) and not game.protects(piece, task)


def pieces_for(table: Table, task: Task) -> list[Piece]:
    """The cards in play that the effect may pick, in the order in which they would leave."""
    pick, fight = task.effect.pick, table.fight
    if pick == "self":
        own = table.piece(task.piece.by) if task.piece else None
        return [own] if own and piece_fits(table.game, task, own) else []
    if pick in ("attacker", "defender"):
        found = [table.piece(getattr(fight, pick)) if fight else None]
    elif pick == "fighters":
        found = [piece for piece in reversed(table.fighters()) if piece.seat in seats_of(task)]
    else:
        found = []
        for seat in seats_of(task):
            found += table.sides[seat].play[::-1]
    return [piece for piece in found if piece and piece_fits(table.game, task, piece)]


def pile_cards_for(table: Table, task: Task) -> list[Card]:
    effect = task.effect
    pile = [card for card in table.sides[seats_of(task)[0]].pile if card and card_fits(task, card)]
    if effect.to == table.shape.play:
        pile = [card for card in pile if card.kind == table.shape.fighter]
    is_there = task.card in pile and effect.side == "own"
    if effect.pick == "self":
        return [task.card] if task.card and is_there else []
    if effect.but == "self" and task.card and is_there:
        pile.remove(task.card)
    return pile


def face_up_for(table: Table, task: Task) -> list[Piece] | list[Card]:
    if not task.effect.zone:
        return pieces_for(table, task)
    return [] if task.effect.zone in HIDDEN else pile_cards_for(table, task)


def has_candidate(table: Table, task: Task) -> bool:
    """Goes by what is face up and by counts alone, so that no secret decides which lines follow."""
    effect = task.effect
    if table.game.ops[effect.name].words:
        return True
    seat = seats_of(task)[0]
    if effect.to == table.shape.play and not has_room(table, seat):
        return False
    if effect.zone in HIDDEN:
        return bool(getattr(table.sides[seat], effect.zone))
    return bool(face_up_for(table, task))
