"""What a game tells the coach: how one line of play beats another, and which habits it knows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from replay.rules.facts import Fact
from replay.rules.game import Choice, Side, Table
from schemas.games.spec import OTHER
from schemas.wording.messages import Message, say

_Kind = TypeVar("_Kind", bound=Fact)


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
    worth: float  # Roughly in cards. The weightiest claims are told.

    def worded(self, side: str) -> Message:
        return say(f"{side}.{self.code}", **asdict(self))

    def in_brief(self) -> Message:
        """The gain as a seat's lesson tells it."""
        return self.worded("gain")


class Comparison(NamedTuple):
    """A choice that lost some chance to win, with the two lines that show it."""

    view: Table  # As the player knew it.
    better: ShownLine
    played: ShownLine


class Occasion(NamedTuple):
    """A choice that was judged, whether or not it lost anything."""

    view: Table
    played: Choice | None
    options: Sequence[Choice | None]

    def took(self, *verbs: str) -> bool:
        return bool(self.played and self.played.verb in verbs)

    def offered(self, *verbs: str) -> list[Choice]:
        return [each for each in self.options if each and each.verb in verbs]


# The cards that a lapse concerns, by the blanks that name them in its habit's phrases. A phrase may
# also have `{move}`, for the better line's first move.
Lapse = Mapping[str, object]


class HabitRule(NamedTuple):
    """One cause of mistakes. It is worded as `habit.<kind>`, `advice.<kind>` and `by.<kind>`."""

    kind: str
    lapse: Callable[[Comparison], Lapse | None]  # None unless this is the comparison's cause.
    shown_by: tuple[str, ...]  # The codes of the gains that come of mending it, the clearest first.
    # Whether a choice could have been such a lapse, and was not.
    resisted: Callable[[Occasion], bool] | None = None
    is_praised: bool = False  # Whether to avoid it takes care enough for `praise.<kind>`.
    needs_hand: bool = False  # Whether a lapse can hide in a hand that the record lacks.
    is_oversight: bool = False  # Whether a lapse is something not noticed, rather than misjudged.
    # Finds a lapse from the real line alone, where the engine proves none. Unless the habit
    # `needs_hand`, it must be a sure loss. With this goes `omitted.<kind>`.
    omitted: Callable[[Table, ShownLine], Lapse | None] | None = None
    # The verb that it leaves unused, if that takes a card from the hand. With this go
    # `from-hand.move.<verb>`, `from-hand.why.<verb>` and `from-hand.missed.<verb>`.
    from_hand: str = ""


class CoachingSpec(NamedTuple):
    # The ways in which the first line ends better than the second, both from the given table.
    claims: Callable[[Table, ShownLine, ShownLine], Iterable[Claim]]
    habits: Sequence[HabitRule]  # A mistake belongs to the first that fits.
    # What could still stop a winning line, other than the luck that it shows.
    proviso: Callable[[ShownLine], Message | None] = lambda line: None
