"""The table: the reducer's whole state, as plain data.

Every field holds a value that is replaced, never changed in place, so `Table.copy` can be shallow.
What a replay makes at every step is a `Struct`, which is built far faster than a dataclass.
None of them is ever part of a cycle, so the collector leaves them alone.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from replay.rules.facts import Cause
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER, GameSpec
from schemas.model.cards import Card, Catalogue
from schemas.model.effects import Effect
from schemas.model.header import Result
from schemas.wording.messages import Message, say, term

if TYPE_CHECKING:
    from replay.rules.game import Game


class Fight(Struct, frozen=True, gc=False):
    """An open battle or attack. Fighters go by identity; a defender of 0 is the player."""

    seat: str
    attacker: int
    defender: int


class Task(Struct, frozen=True, gc=False):
    """An effect that is waiting to run, or that has stopped to ask a question."""

    effect: Effect
    seat: str  # Its owner, who answers its question.
    card: Card | None = None
    piece: Piece | None = None  # That card as it stood in play when the effect was raised.


class Side(Struct, gc=False):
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

    def piece(self, by: int) -> Piece | None:
        for piece in self.play:
            if piece.identity == by:
                return piece
        return None

    def count(self, what: str, by: int = 1) -> None:
        self.tally = tally = {**self.tally}
        tally[what] = tally[what] + by if what in tally else by


class Table(Struct, gc=False):
    game: "Game"  # The rules, in the version that the match is played under.
    spec: GameSpec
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
        table, sides = replace(self), self.sides
        table.sides = {"A": replace(sides["A"]), "B": replace(sides["B"])}
        return table

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.sides["A"].play + self.sides["B"].play

    def piece(self, by: int) -> Piece | None:
        return self.sides["A"].piece(by) or self.sides["B"].piece(by)

    def fighters(self) -> tuple[Piece, ...]:
        """The attacker, then the defender if it is a card."""
        if not (fight := self.fight):
            return ()
        attacker = self.sides[fight.seat].piece(fight.attacker)
        assert attacker, "a fight closes when a fighter leaves"
        defender = self.sides[OTHER[fight.seat]].piece(fight.defender)
        return (attacker, defender) if defender else (attacker,)

    def out_of_turn(self, seat: str) -> Message | None:
        """Why that seat cannot take a turn action just now, if it cannot."""
        if self.fight:
            return say("fight-open", seat=self.fight.seat, fight=term(self.spec.fight))
        if seat != self.active:
            return say("not-your-turn", seat=seat, active=self.active, turn=self.turn)
        return None

    def put(self, piece: Piece) -> Piece:
        """Replace the piece that has the same identity."""
        side = self.sides[piece.seat]
        play, by = [], piece.identity
        for other in side.play:
            play.append(piece if other.identity == by else other)
        side.play = tuple(play)
        return piece

    def expire(self, until: str) -> None:
        for piece in self.sides["A"].play + self.sides["B"].play:
            if piece.boosts:
                self._expire(piece, until)

    def _expire(self, piece: Piece, until: str) -> None:
        lasting = [boost for boost in piece.boosts if boost.until != until]
        if len(lasting) < len(piece.boosts):
            self.put(replace(piece, boosts=tuple(lasting)))
