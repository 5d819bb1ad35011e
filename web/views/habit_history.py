"""A player's habits from match to match: where each happened, was avoided, or could not be told."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from replay.analysis.coaching.mistakes import NO_ONE_CAUSE
from replay.analysis.review import DecisionJson, ReviewJson
from web.views.lessons import choices_by_cause, shown_accuracy

_RECURRING, _GONE_AFTER = 2, 3  # Matches in which it happened, and later ones that avoided it.

State = Literal["happened", "avoided", "untold"]


class Sitting(NamedTuple):
    match: str
    game: str
    seat: str
    day: str
    opponent: str


class Example(NamedTuple):
    sitting: Sitting
    decision: DecisionJson
    anchor: int  # Of its step, by which a link finds it after a correction.


class Reviewed(NamedTuple):
    """What one match's review says of one player."""

    sitting: Sitting
    is_practice: bool
    accuracy: int | None
    habits: dict[str, list[Example]]  # For each habit that happened, its puzzles, if it has any.
    avoided: Sequence[str]

    def state_of(self, kind: str) -> State:
        if kind in self.habits:
            return "happened"
        return "avoided" if kind in self.avoided else "untold"


class HabitHistory(NamedTuple):
    kind: str
    states: list[State]  # One for each match, the oldest first.
    examples: list[Example]  # The latest match's first.

    @property
    def times(self) -> int:
        return self.states.count("happened")

    @property
    def avoided_since(self) -> int:
        """In how many matches since it last happened. One that cannot show it is no evidence."""
        latest = self.states[::-1]
        return latest[: latest.index("happened")].count("avoided")

    @property
    def has_recurred(self) -> bool:
        return self.times >= _RECURRING

    @property
    def is_gone(self) -> bool:
        return self.has_recurred and self.avoided_since >= _GONE_AFTER


def reviewed(
    sitting: Sitting, is_practice: bool, review: ReviewJson, anchors: Sequence[int]
) -> Reviewed:
    own = review["seats"][sitting.seat]
    habits = {
        found.kind: [
            Example(sitting, each, anchors[each["step"]])
            for each in found.examples
            if each["options"]
        ]
        for found in choices_by_cause(review, sitting.seat)
    }
    return Reviewed(sitting, is_practice, shown_accuracy(own), habits, own["avoided"])


def examples_of(kind: str, matches: Sequence[Reviewed]) -> list[Example]:
    return [example for each in reversed(matches) for example in each.habits.get(kind, ())]


def habit_histories(matches: Sequence[Reviewed]) -> list[HabitHistory]:
    """The habits in one game's matches: those that have gone, and then the most frequent."""
    kinds = {kind for each in matches for kind in each.habits} - {NO_ONE_CAUSE}
    found = [
        HabitHistory(kind, [each.state_of(kind) for each in matches], examples_of(kind, matches))
        for kind in sorted(kinds)
    ]
    return sorted(found, key=lambda each: (not each.is_gone, -each.times, each.avoided_since))
