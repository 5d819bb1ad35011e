"""The table: the reducer's whole state, as plain data.

Every field holds a value that is replaced, never changed in place, so `Table.copy` can be shallow.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from replay.rules.facts import Cause
from replay.rules.pieces import Piece
from schemas.games.shape import Shape
from schemas.model.cards import Card, Catalogue
from schemas.model.effects import Effect
from schemas.model.header import Result
from schemas.wording.messages import Message, say, term

if TYPE_CHECKING:
    from replay.rules.game import Game


class Fight(NamedTuple):
    """An open battle or attack. Fighters go by identity; a defender of 0 is the player."""

    seat: str
    attacker: int
    defender: int


class Task(NamedTuple):
    """An effect that is waiting to run, or that has stopped to ask a question."""

    effect: Effect
    seat: str  # Its owner, who answers its question.
    card: Card | None = None
    piece: Piece | None = None  # That card as it stood in play when the effect was raised.


@dataclass(slots=True)
class Side:
    """One seat's half of the table. None in `pile` is a card that nobody saw."""

    hand: int
    deck: int
    known: tuple[Card, ...]  # The part of the hand that is known.
    play: tuple[Piece, ...]  # Oldest first.
    pile: tuple[Card | None, ...]
    tracks: Mapping[str, int]
    tally: Mapping[str, int]  # What this seat has used up or gained, until the next turn begins.
    listed: Mapping[str, int] | None  # The deck list, by card id.
    leader: Card | None

    def copy(self) -> "Side":
        return Side(
            self.hand,
            self.deck,
            self.known,
            self.play,
            self.pile,
            self.tracks,
            self.tally,
            self.listed,
            self.leader,
        )

    def count(self, what: str, by: int = 1) -> None:
        self.tally = {**self.tally, what: self.tally.get(what, 0) + by}


@dataclass(slots=True)
class Table:
    game: "Game" = field(repr=False)  # The rules, in the version that the match is played under.
    cards: Catalogue
    options: tuple[str, ...]
    sides: dict[str, Side]
    active: str
    turn: int = 0
    fight: Fight | None = None
    question: Task | None = None
    queue: tuple[Task, ...] = ()
    booked: tuple[Task, ...] = ()  # To run when this turn ends.
    result: Result | None = None
    cause: Cause | None = None

    def copy(self) -> "Table":
        return Table(
            self.game,
            self.cards,
            self.options,
            {"A": self.sides["A"].copy(), "B": self.sides["B"].copy()},
            self.active,
            self.turn,
            self.fight,
            self.question,
            self.queue,
            self.booked,
            self.result,
            self.cause,
        )

    @property
    def shape(self) -> Shape:
        return self.cards.shape

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.sides["A"].play + self.sides["B"].play

    def piece(self, by: int) -> Piece | None:
        for piece in self.pieces:
            if piece.by == by:
                return piece
        return None

    def fighters(self) -> tuple[Piece, ...]:
        """The attacker, then the defender if it is a card."""
        if not self.fight:
            return ()
        found = (self.piece(self.fight.attacker), self.piece(self.fight.defender))
        return tuple(piece for piece in found if piece)

    def out_of_turn(self, seat: str) -> Message | None:
        """Why that seat cannot take a turn action just now, if it cannot."""
        if self.fight:
            return say("fight-open", seat=self.fight.seat, fight=term(self.shape.fight))
        if seat != self.active:
            return say("not-your-turn", seat=seat, active=self.active, turn=self.turn)
        return None

    def put(self, piece: Piece) -> Piece:
        """Replace the piece that has the same identity."""
        side = self.sides[piece.seat]
        side.play = tuple([piece if other.by == piece.by else other for other in side.play])
        return piece

    def expire(self, until: str) -> None:
        for piece in self.pieces:
            if piece.boosts:
                self.put(piece._replace(boosts=tuple(b for b in piece.boosts if b.until != until)))
