"""The protocol between the reducer and a game. Nothing outside a game's folder knows its name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from replay.rules.facts import Cause, Deed, Fact, Finished
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER, GameSpec
from schemas.model.actions import Action
from schemas.model.cards import Card, Catalogue
from schemas.model.effects import Effect
from schemas.model.header import Result
from schemas.wording.messages import Message, say, term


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


# What an argument turns out to mean on the table. None is an unseen card.
Value = Piece | Card | list[Card | None] | str | int | None


class Choice(NamedTuple):
    """An action by what it means, with no names to look up."""

    seat: str
    verb: str
    values: tuple[Value, ...] = ()


class Contrast(NamedTuple):
    """One way in which a better line ends better."""

    weight: float  # About the cards that it is worth. The weightiest are told.
    message: Message


class EngineSpec(NamedTuple):
    # 32-bit floats for the network: the seat on turn first, and of each hand its known cards.
    features: Callable[[Table], bytes]
    turn_verbs: tuple[str, ...]  # Those that are worth trying in one's own turn,
    fight_verbs: tuple[str, ...]  # by either seat in a fight,
    set_up_verbs: tuple[str, ...]  # and before the start.
    is_worth_trying: Callable[[Table, Choice], bool]  # Not if pointless, or if it runs no script.
    is_surprise: Callable[[Card], bool]  # Whether it acts from hiding, in the enemy's attack.
    is_unscripted: Callable[[Card], bool]  # Whether it has text that the reducer does not run.
    # From the tables on which the better line and the played one end, for the seat that chose.
    contrasts: Callable[[Table, Table, str], Iterable[Contrast]]


_Values = TypeVarTuple("_Values")


class When(Enum):
    """The moments at which a verb is possible at all."""

    ALWAYS = auto()
    SET_UP = auto()
    OWN_TURN = auto()  # With no fight or question open.
    OWN_FIGHT = auto()
    UNDER_WAY = auto()  # After `start`, with no question open. The rule narrows it further.
    ASKED = auto()


def _lawful(*_: object) -> tuple[()]:
    return ()


class Rule(Struct, frozen=True):
    """One verb's meaning. Make one with `rule`, which has its functions' signatures checked."""

    when: When
    do: Callable[..., None]
    check: Callable[..., Iterable[Message]]
    offered: bool


def rule(
    when: When,
    do: Callable[["Resolution", str, *_Values], None],
    check: Callable[[Table, str, *_Values], Iterable[Message]] | None = None,
    offered: bool = True,
) -> Rule:
    """Both functions take the seat, and then a value for each of the verb's parameters.

    `check` yields a message for each rule broken, and raises `Refusal` for what is impossible.
    `do` then carries the action out, breach or not. `offered` lists it among the lawful actions.
    """
    return Rule(when, do, check or _lawful, offered)


class Op(Struct, frozen=True):
    """One effect's meaning. `run` gets the cards it picked, or the word that answered it."""

    run: Callable[["Resolution", Task, Sequence[Any]], None]
    words: tuple[str, ...] = ()  # If any, the effect asks for one of them.
    by_chance: bool = False  # The answer is luck, not a choice.
    picks: bool = True  # Otherwise no cards are looked for on its behalf.


class LawfulAction(NamedTuple):
    """A lawful next action, with what its arguments mean."""

    action: Action
    values: tuple[Value, ...]


class Deck(NamedTuple):
    cards: tuple[Card, ...]  # One entry for each copy.
    leader: Card | None = None
    name: str = ""


class Player(Protocol):
    """Plays from what its seat can see: the table, on which only its own hand is known."""

    def act(
        self, table: Table, seat: str, choices: Sequence[LawfulAction], random: Random
    ) -> LawfulAction | None:
        """Its next action. None passes, where the other seat may still act or has the turn."""


class Bot(Player, Protocol):
    """A game's own player, by rules of thumb. It also supplies simulated matches' decks."""

    def cards(self) -> Catalogue: ...

    def build_deck(self, random: Random) -> Deck: ...

    def worth(self, card: Card) -> float:
        """How much it would like to keep this card in hand."""


def best_action(
    table: Table,
    choices: Sequence[LawfulAction],
    score: Callable[[LawfulAction], float],
    random: Random,
) -> LawfulAction | None:
    """For bots: the best that scores above 0; the best of all if a question needs an answer."""
    whim = 0.6  # Noise on every score, so that equal positions are not all played alike.
    scored = [(score(choice) + random.uniform(0, whim), choice) for choice in choices]
    best, choice = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return choice if best > whim or table.question else None


class Measures(NamedTuple):
    """How to judge a table by what is face up. Without the optional parts, nothing is estimated."""

    race: Callable[[Table, str], Mapping[str, int]]  # One seat's numbers to chart; more is better.
    features: Callable[[Table, str], Mapping[str, float]] | None = None  # For the chance to win.
    within_reach: Callable[[Table], bool] | None = None  # Whether to search for a win this turn.
    face_up_verbs: tuple[str, ...] = ()  # Those that no hidden card can answer, to search with.


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Game:
    """One version of one game's rules."""

    spec: GameSpec
    verbs: Mapping[str, Rule]
    ops: Mapping[str, Op]
    check_deck: Callable[[Deck], Iterable[Message]]
    gauges: Callable[[Table, str], Mapping[str, int]]  # One seat's numbers, for its board.
    bot: Bot
    measures: Measures
    on_defeat: str  # The trigger of a card that loses a fight.
    on_effect_leave: str = ""  # The trigger of a card that an effect sends from play to the pile.
    on_effect_entry: str = ""  # The trigger of a card that an effect brings into play.
    begin_turn: Callable[["Resolution"], None] = lambda resolution: None  # What follows readying.
    # For statistics: the name of each deed that is counted, and how to find one in a fact.
    deeds: Mapping[str, Callable[[Fact], Deed | None]] = field(default_factory=dict)
    engine_spec: EngineSpec | None = None  # Without one, the engine does not play this game.
    arrives_resting: bool = False
    room: int | None = None  # How many cards one side may have in play.
    protects: Callable[[Piece, Task], bool] = lambda piece, task: False


class Resolution(Struct, gc=False):
    """One action being carried out: a copy of the table, and what has happened to it so far."""

    table: Table
    step: int
    facts: list[Fact]

    def tell(self, fact: Fact) -> None:
        self.facts.append(fact)

    def schedule(self, tasks: tuple[Task, ...]) -> None:
        """Tasks raised now run before those still waiting."""
        if tasks:
            self.table.queue = tasks + self.table.queue

    def use_text(self, seat: str, card: Card) -> None:
        """Adjustments that follow are put down to this card, unless they already are."""
        cause = self.table.cause
        if not cause or (cause.seat, cause.card) != (seat, card):
            self.table.cause = Cause(seat, card)

    def finish(self, winner: str, reason: str) -> None:
        table = self.table
        table.result = Result(winner, reason)
        table.fight, table.question, table.queue, table.booked = None, None, (), ()
        self.tell(Finished(table.result))


def tasks_for(
    effects: Iterable[Effect], seat: str, card: Card | None, piece: Piece | None = None
) -> tuple[Task, ...]:
    tasks: tuple[Task, ...] = ()
    for effect in effects:
        tasks += (Task(effect, seat, card, piece),)
    return tasks


def triggered(piece: Piece, trigger: str) -> tuple[Task, ...]:
    card = piece.card
    if trigger not in card.script:
        return ()
    return tasks_for(card.script[trigger], piece.seat, card, piece)
