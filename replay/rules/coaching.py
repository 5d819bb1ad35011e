"""What a game tells the coach: how one line of play beats another, and which habits it knows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from replay.rules.facts import Fact
from replay.rules.game import Choice, Side, Table
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.wording.messages import Message, say

_Kind = TypeVar("_Kind", bound=Fact)
_SEVERAL_CARDS = 3


class ShownStep(NamedTuple):
    before: Table
    choice: Choice
    facts: Sequence[Fact]


class ShownLine(NamedTuple):
    """The steps that a review shows from one choice on: the better ones, or the real ones."""

    seat: str  # The seat whose choice it is.
    first: Choice | None  # That choice. None is a pass, which has no step of its own.
    steps: Sequence[ShownStep]
    end: Table
    is_whole: bool = True  # False if the record lacks the rest of the turn, or is unsure of it.

    @property
    def own(self) -> Side:
        return self.end.sides[self.seat]

    @property
    def enemy(self) -> Side:
        return self.end.sides[OTHER[self.seat]]

    def moves(self, *verbs: str) -> list[Choice]:
        """The seat's own choices that have one of the verbs."""
        choices = (step.choice for step in self.steps)
        return [each for each in choices if each.seat == self.seat and each.verb in verbs]

    def opens_with(self, *verbs: str) -> bool:
        return bool(self.first and self.first.verb in verbs)

    def facts(self, kind: type[_Kind]) -> list[_Kind]:
        return [fact for step in self.steps for fact in step.facts if isinstance(fact, kind)]


class Claim(Struct, frozen=True):
    """One way in which a line ends better than another. Its fields fill its phrases' blanks.

    Made for the better line, it is worded as `gain.<code>`. Made for the real line, it is what the
    better one gives up, and is worded as `price.<code>`.
    """

    code: ClassVar[str]
    is_always_told: ClassVar[bool] = False  # As a price, however small.
    # The line whose steps settle the claim, so that it holds however that line's turn went on.
    settled_by: ClassVar[Literal["one", "other", "neither"]] = "neither"
    retells: ClassVar[str] = ""  # The code of a claim that it makes needless, for the same cards.
    is_of_one_move: ClassVar[bool] = False  # Whether no other move of the turn can bring it about.
    worth: float  # Roughly in cards. The weightiest claims are told.

    @property
    def about(self) -> list[str]:
        """The names of the cards that it is about."""
        fields = asdict(self)
        return [fields["card"]] if "card" in fields else fields.get("cards", [])

    def worded(self, side: str) -> Message:
        return say(f"{side}.{self.code}", **told_apart(asdict(self)))

    def in_brief(self) -> Message | None:
        """The gain as a seat's lesson tells it, or None if it is too slight to teach anything."""
        return self.worded("gain")


class Comparison(NamedTuple):
    """A choice that lost some chance to win, with the two lines that show it."""

    view: Table  # As the player knew it.
    better: ShownLine
    played: ShownLine


class Occasion(NamedTuple):
    """A judged choice and its options, in which a habit had the chance to show."""

    view: Table
    played: Choice | None
    options: Sequence[Choice | None]

    def took(self, *verbs: str) -> bool:
        return bool(self.played and self.played.verb in verbs)

    def offered(self, *verbs: str) -> list[Choice]:
        return [each for each in self.options if each and each.verb in verbs]

    def declined_a_losing_fight(self, stat: str, *verbs: str) -> bool:
        """Whether an attack on a stronger card was open, and the seat made no such attack."""
        losing = [each for each in self.offered(*verbs) if is_outmatched(each, stat)]
        return bool(losing) and self.played not in losing


# Values for the blanks of a habit's phrases, such as `{card}`. A phrase may also have `{move}`, for
# the better line's first move.
Blanks = Mapping[str, object]


class HabitRule(NamedTuple):
    """One cause of mistakes. It is worded as `habit.<kind>`, `advice.<kind>` and `by.<kind>`."""

    kind: str
    detect: Callable[[Comparison], Blanks | None]  # Gives None if the mistake has another cause.
    shown_by: tuple[str, ...]  # The codes of the gains that come of mending it, the clearest first.
    # Whether a choice could have been such a mistake, and was not.
    resisted: Callable[[Occasion], bool] | None = None
    is_praised: bool = False  # Whether to avoid it takes care enough for `praise.<kind>`.
    is_praised_first: bool = False  # Whether that praise comes before all but a very fine move's.
    needs_hand: bool = False  # Whether the mistake can hide in a hand that the record lacks.
    is_oversight: bool = False  # Whether it is something not noticed, rather than misjudged.
    needs_whole_line: bool = True  # False if it rests on the played move, whatever came after it.
    # Finds an omission from the real line alone, where the engine proves no loss. Unless the habit
    # `needs_hand`, it must be a sure loss. With this goes `omitted.<kind>`.
    omitted: Callable[[Table, ShownLine], Blanks | None] | None = None
    # Finds that the played move was punished in these steps of the enemy's next turn. It is told,
    # as `omitted.<kind>`, only where the hand is unknown and the move likely lost something.
    punished: Callable[[Table, Choice, Sequence[ShownStep]], Blanks | None] | None = None
    # The verb that it leaves unused, if that takes a card from the hand. With this go
    # `from-hand.move.<verb>`, `from-hand.why.<verb>` and `from-hand.missed.<verb>`.
    from_hand: str = ""
    verb: str = ""  # The move that `by.<kind>` speaks of, if it has no `{card}` that makes it.

    def found_in(self, comparison: Comparison) -> Blanks | None:
        """The blanks of its phrases, if the record shows this habit to be the mistake's cause."""
        is_shown = comparison.played.is_whole or not self.needs_whole_line
        return self.detect(comparison) if is_shown else None


def told_apart(blanks: Blanks) -> Blanks:
    """The blanks, saying whose each is if the seat's `card` and its `target` share a name."""
    name = blanks.get("card")
    if not isinstance(name, str) or name != blanks.get("target"):
        return blanks
    return {**blanks, "card": say("whose.own", card=name), "target": say("whose.enemy", card=name)}


def is_outmatched(attack: Choice, stat: str) -> bool:
    """Whether an attack is on a card that has more of the number which decides fights."""
    attacker, target = attack.values
    assert isinstance(attacker, Piece)
    return isinstance(target, Piece) and attacker.stat(stat) < target.stat(stat)


def has_unseen_choice(side: Side) -> bool:
    """Whether a hand has so many unrecorded cards that one of them could likely be played."""
    return side.hand - len(side.known) >= _SEVERAL_CARDS


class CoachingSpec(NamedTuple):
    # The ways in which the first line ends better than the second, both from the given table.
    claims: Callable[[Table, ShownLine, ShownLine], Iterable[Claim]]
    habits: Sequence[HabitRule]  # A mistake belongs to the first that fits.
    # What could still stop a winning line, other than the luck that it shows.
    proviso: Callable[[ShownLine], Message | None] = lambda line: None
