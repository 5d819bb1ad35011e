"""The table, which is the reducer's whole state, and the `Game` that supplies its rules.

A table holds its game, and a game's rules take a table, so the two are defined together. Nothing
outside a game's folder knows that game's name.

What a replay makes at every step is a `Struct`, which is built far faster than a dataclass. None is
ever part of a reference cycle, so `gc=False` keeps the garbage collector away from them.
"""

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
from schemas.model.coded_match import CodedMatch
from schemas.model.effects import Effect
from schemas.model.header import Result
from schemas.wording.messages import Message, say, term


class Fight(Struct, frozen=True, gc=False):
    """An open battle or attack. Fighters are given by identity; a defender of 0 is the player."""

    seat: str
    attacker: int
    defender: int


class Task(Struct, frozen=True, gc=False):
    """An effect that is waiting to run, or that has stopped to ask a question."""

    effect: Effect
    seat: str  # The effect's owner, who answers its question.
    card: Card | None = None
    piece: Piece | None = None  # `card` as it stood in play when the effect was raised.


class Side(Struct, gc=False):
    """One seat's half of the table. None in `pile` is a card that nobody saw."""

    hand: int
    deck: int
    known: tuple[Card, ...]  # The part of the hand that is known.
    play: tuple[Piece, ...]  # The cards in play, oldest first.
    pile: tuple[Card | None, ...]
    tracks: Mapping[str, int]
    tally: Mapping[str, int]  # What this seat has used up or gained, until the next turn begins.
    listed: Mapping[str, int] | None  # The deck list, by card id.
    leader: Card | None

    def piece(self, identity: int) -> Piece | None:
        for piece in self.play:
            if piece.identity == identity:
                return piece
        return None

    def count(self, what: str, by: int = 1) -> None:
        """Add to one of the counts in `tally`."""
        self.tally = tally = {**self.tally}
        tally[what] = tally[what] + by if what in tally else by


class Table(Struct, gc=False):
    """Everything about a match at one moment.

    Each field of a table or a side is replaced, never changed in place, so `copy` can be shallow.
    """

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
    booked: tuple[Task, ...] = ()  # The tasks that will run when this turn ends.
    result: Result | None = None
    cause: Cause | None = None
    in_gap: bool = False  # The rest of this turn was not seen.
    # The gap's last move or adjustment was an adjustment, so the table is as the scorer found it.
    is_caught_up: bool = False

    def copy(self) -> "Table":
        table, sides = replace(self), self.sides
        table.sides = {"A": replace(sides["A"]), "B": replace(sides["B"])}
        return table

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.sides["A"].play + self.sides["B"].play

    def piece(self, identity: int) -> Piece | None:
        return self.sides["A"].piece(identity) or self.sides["B"].piece(identity)

    def fighters(self) -> tuple[Piece, ...]:
        """The attacker, then the defender if it is a card."""
        if not (fight := self.fight):
            return ()
        attacker = self.sides[fight.seat].piece(fight.attacker)
        assert attacker, "a fight closes when a fighter leaves"
        defender = self.sides[OTHER[fight.seat]].piece(fight.defender)
        return (attacker, defender) if defender else (attacker,)

    def out_of_turn(self, seat: str) -> Message | None:
        """Why a seat cannot take a turn action just now, or None if it can."""
        if self.fight:
            return say("fight-open", seat=self.fight.seat, fight=term(self.spec.fight))
        if seat != self.active:
            return say("not-your-turn", seat=seat, active=self.active, turn=self.turn)
        return None

    def put(self, piece: Piece) -> Piece:
        """Replace the piece that has the same identity."""
        side = self.sides[piece.seat]
        play, identity = [], piece.identity
        for other in side.play:
            play.append(piece if other.identity == identity else other)
        side.play = tuple(play)
        return piece

    def expire(self, until: str) -> None:
        """Remove the boosts that last until the given moment."""
        for piece in self.sides["A"].play + self.sides["B"].play:
            if piece.boosts:
                self._expire(piece, until)

    def _expire(self, piece: Piece, until: str) -> None:
        lasting = [boost for boost in piece.boosts if boost.until != until]
        if len(lasting) < len(piece.boosts):
            self.put(replace(piece, boosts=tuple(lasting)))


# What an action's argument means on the table. None is a card that nobody saw.
Value = Piece | Card | list[Card | None] | str | int | None


class Choice(NamedTuple):
    """An action whose arguments are cards and pieces, not names. The engine searches these."""

    seat: str
    verb: str
    values: tuple[Value, ...] = ()

    @property
    def cards(self) -> list[Card]:
        things = (value.card if isinstance(value, Piece) else value for value in self.values)
        return [thing for thing in things if isinstance(thing, Card)]

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for one choice on two tables, whose pieces may differ in their state."""
        return self.verb, *(card.id for card in self.cards)


class EngineSpec(NamedTuple):
    """What the engine must be told of a game. It takes the rules themselves from the reducer."""

    # 32-bit floats for the network: the seat on turn first, and of each hand its known cards.
    features: Callable[[Table], bytes]
    turn_verbs: tuple[str, ...]  # The verbs to try in one's own turn.
    fight_verbs: tuple[str, ...]  # The verbs that either seat may try in a fight.
    set_up_verbs: tuple[str, ...]  # The verbs to try before the start.
    is_worth_trying: Callable[[Table, Choice], bool]  # False if pointless or unscripted.
    is_surprise: Callable[[Card], bool]  # Whether it acts from hiding, in the enemy's attack.
    is_unscripted: Callable[[Card], bool]  # Whether it has text that the reducer does not run.
    text_used: Callable[[Choice], list[Card]]  # The cards whose unscripted text may bear on it.
    may_win_now: Callable[[Table], bool]  # False is certain, and spares a search for a win.


_Values = TypeVarTuple("_Values")


class When(Enum):
    """The moments at which a verb is possible at all."""

    ALWAYS = auto()
    SET_UP = auto()
    OWN_TURN = auto()  # In one's own turn, with no fight or question open.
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
    """Make a verb's rule. Both functions take the seat, then a value for each parameter.

    `check` yields a message for each rule broken, and raises `Refusal` for what is impossible. `do`
    then carries the action out, breach or not. `offered` lists it among the lawful actions.
    """
    return Rule(when, do, check or _lawful, offered)


class Op(Struct, frozen=True):
    """One effect's meaning. `run` gets the cards it picked, or the word that answered it."""

    run: Callable[["Resolution", Task, Sequence[Any]], None]
    words: tuple[str, ...] = ()  # If any, the effect asks for one of them.
    by_chance: bool = False  # The answer is luck, not a choice.
    picks: bool = True  # Whether the reducer finds the cards that it applies to.
    # The figures that it may change, which a recorder with no server then shows as not yet known:
    # `hand`, `deck`, `known`, `resting`, `strength`, a track or a card's number. None means any.
    # An effect that moves cards `to` a zone need not say.
    changes: tuple[str, ...] | None = None


class LawfulAction(NamedTuple):
    """A lawful next action, with what its arguments mean."""

    action: Action
    values: tuple[Value, ...]


class Deck(NamedTuple):
    cards: tuple[Card, ...]  # One entry for each copy.
    leader: Card | None = None
    name: str = ""


class Player(Protocol):
    """A program that plays a seat from a table on which only its own hand is known."""

    def act(
        self, table: Table, seat: str, actions: Sequence[LawfulAction], random: Random
    ) -> LawfulAction | None:
        """Pick one of the lawful actions, or return None to pass to the other seat."""


class Bot(Player, Protocol):
    """A game's own player, by rules of thumb. It also supplies simulated matches' decks."""

    def cards(self) -> Catalogue: ...

    def build_deck(self, random: Random) -> Deck: ...

    def worth(self, card: Card) -> float:
        """How much the bot would like to keep a card in its hand."""


def best_action(
    table: Table,
    actions: Sequence[LawfulAction],
    score: Callable[[LawfulAction], float],
    random: Random,
) -> LawfulAction | None:
    """Pick a bot's highest-scoring action, or None if none scores above 0.

    An open question must be answered, so then the best is picked whatever it scores.
    """
    noise = 0.6  # Noise on every score, so that equal positions are not all played alike.
    scored = [(score(action) + random.uniform(0, noise), action) for action in actions]
    best, action = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return action if best > noise or table.question else None


class Measures(NamedTuple):
    """How to judge a table by what is face up. Only `race` is required."""

    race: Callable[[Table, str], Mapping[str, int]]  # One seat's numbers to chart; more is better.
    has_win_chance: bool = False  # Whether the replay JSON gives the engine's chance at each turn.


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
    begin_turn: Callable[["Resolution"], None] = lambda resolution: None  # Runs after readying.
    # For statistics: the name of each deed that is counted, and how to find one in a fact.
    deeds: Mapping[str, Callable[[Fact], Deed | None]] = field(default_factory=dict)
    engine_spec: EngineSpec | None = None  # Without one, the engine does not play this game.
    # Reads the JSON inside a replay code. A game whose spec has a `replay_code_prefix` needs one.
    read_replay_code: Callable[["Game", bytes], CodedMatch] | None = None
    arrives_resting: bool = False
    room: int | None = None  # How many cards one side may have in play.
    protects: Callable[[Piece, Task], bool] = lambda piece, task: False


class Resolution(Struct, gc=False):
    """One action being carried out: a copy of the table, and what has happened to it so far."""

    table: Table
    step: int
    facts: list[Fact]

    def tell(self, fact: Fact) -> None:
        """Record a fact about this step."""
        self.facts.append(fact)

    def schedule(self, tasks: tuple[Task, ...]) -> None:
        """Queue tasks ahead of those that are already waiting."""
        if tasks:
            self.table.queue = tasks + self.table.queue

    def use_text(self, seat: str, card: Card) -> None:
        """Make a card with unscripted text the cause of the adjustments that follow."""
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
    """The tasks that a piece's script runs on a trigger."""
    card = piece.card
    if trigger not in card.script:
        return ()
    return tasks_for(card.script[trigger], piece.seat, card, piece)
