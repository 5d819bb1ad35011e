"""A match's events played through the rules, with no regard to who may see them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

from replay.games import game_for
from replay.match.by_hand import defined_cards
from replay.match.frames import Frame, replay_steps
from replay.match.player_names import NOBODY, PlayerNames
from replay.match.record import Record, RecordedStep, record_of, step_from
from replay.rules.game import Table
from replay.rules.reducer import set_up
from schemas.model.cards import Card, Catalogue
from schemas.model.events import ACTED, UNSEALED, Event
from schemas.model.header import Header, Place, Result, header_from
from schemas.text.spelling import fold


class Playthrough:
    """One version of a match: its events, its corrected steps, and the table after each step.

    It never changes, so threads can share it. `extended` gives the next version.
    """

    header: Header  # The header with the players' present names.
    typed_header: Header  # The header with the names as they were entered.
    cards: Catalogue  # The pinned catalogue, with the cards defined for this match.
    start: Table
    record: Record
    frames: tuple[Frame, ...]

    def __init__(
        self,
        events: Sequence[Event],
        pinned: Catalogue,
        earlier: Self | None = None,
        player_names: PlayerNames | None = None,
    ) -> None:
        """`earlier` is another version of the match, whose work is reused as far as they agree."""
        self.events, self.pinned = tuple(events), pinned
        self.player_names: PlayerNames = player_names or (
            earlier.player_names if earlier else NOBODY
        )
        appended = _steps_appended(earlier.events, self.events) if earlier else None
        if earlier and appended is not None:
            self.record = earlier.record._replace(steps=earlier.record.steps + appended)
        else:
            self.record = record_of(self.events)

        self._defined: list[Card] = (
            earlier._defined
            if earlier and appended is not None and earlier.pinned is pinned
            else defined_cards(self.events, self.record, pinned)
        )
        frames: Sequence[Frame] = ()
        if earlier and self._has_set_up_of(earlier):
            self.typed_header = earlier.typed_header
            self.cards, self.start, frames = earlier.cards, earlier.start, earlier.frames
            if appended is None:
                frames = frames[: _count_in_common(earlier.record.steps, self.record.steps)]
        else:
            self.typed_header = header_from(self.record.opening)
            self.cards = pinned.plus(self._defined)
            self.start = set_up(game_for(self.typed_header), self.typed_header, self.cards)

        if earlier and earlier.start is self.start and earlier.player_names is self.player_names:
            self.header = earlier.header
            self._only_gained_steps = appended is not None
        else:
            self.header = self.player_names.applied_to(self.typed_header)
            self._only_gained_steps = False

        self._checked_frames: Mapping[int, Frame] = {}
        self.frames = self._all_frames(frames, earlier._checked_frames if earlier else {})
        self.table = self.frames[-1].table if self.frames else self.start

    def _has_set_up_of(self, other: "Playthrough") -> bool:
        return (
            other.pinned is self.pinned
            and other.record.opening == self.record.opening
            and other._defined == self._defined
        )

    def _all_frames(
        self, reused: Sequence[Frame], checked: Mapping[int, Frame]
    ) -> tuple[Frame, ...]:
        """Continue `reused` to the last step, taking each `checked` frame that still applies."""
        frames, steps = list(reused), self.record.steps
        table = frames[-1].table if frames else self.start
        for step in steps[len(frames) :]:
            frame = checked.get(step.id)
            if not frame or frame.before is not table or frame.step != step:
                break
            frames.append(frame)
            table = frame.table
        return (*frames, *replay_steps(table, steps, len(frames)))

    def keep_checked(self, frames: Iterable[Frame]) -> None:
        """Keep frames that were made to check new steps, so the next version can reuse them."""
        self._checked_frames = {frame.step.id: frame for frame in frames}

    def extended(self, events: Sequence[Event]) -> Self:
        """The match with more events at its end."""
        return type(self)((*self.events, *events), self.pinned, self) if events else self

    def as_of(self, head: int) -> Self:
        """The match as it stood when it had `head` events."""
        if head == self.head:
            return self
        return type(self)([e for e in self.events if e.number <= head], self.pinned, self)

    def named_by(self, player_names: PlayerNames) -> Self:
        """The match under another version of the players' names."""
        if player_names is self.player_names:
            return self
        return type(self)(self.events, self.pinned, self, player_names)

    @property
    def head(self) -> int:
        return self.events[-1].number

    @property
    def result(self) -> Result | None:
        """The result that the actions gave, or else the one that was reported."""
        return self.table.result or self.record.reported

    @property
    def tournament(self) -> Place | None:
        place: Place | None = self.record.opening.get("tournament")
        return place

    @property
    def played_in(self) -> str:
        """The id of the match's tournament, even if it came by a sheet and has no pairing here."""
        return str(
            self.tournament["id"] if self.tournament else self.record.opening.get("played_in", "")
        )

    @property
    def is_sealed(self) -> bool:
        """Whether the match belongs to a tournament that has not finished."""
        return bool(self.tournament) and all(event.type != UNSEALED for event in self.events)

    def seat_of(self, player: str) -> str:
        """The seat of the player with that id, or an empty string if they are not playing."""
        if not player:
            return ""
        person, seats = self.player_names.person, self.typed_header.seats.items()
        return next((s for s, each in seats if person(each.player_id) == person(player)), "")

    @cached_property
    def needs_repair(self) -> bool:
        return any(frame.needs_repair for frame in self.frames)

    @cached_property
    def turn_starts(self) -> list[tuple[int, Table]]:
        """The table as each turn begins, with the number of the step that began it."""
        starts: list[tuple[int, Table]] = []
        for number, frame in enumerate(self.frames, 1):
            for table in (frame.before, frame.table):
                if table.turn > len(starts):
                    starts.append((number, table))
        return starts


def _count_in_common(old: Sequence[RecordedStep], new: Sequence[RecordedStep]) -> int:
    """How many steps, from the first on, two versions have in common."""
    for count, (was, now) in enumerate(zip(old, new, strict=False)):
        if was != now:
            return count
    return min(len(old), len(new))


def _steps_appended(
    old: tuple[Event, ...], new: tuple[Event, ...]
) -> tuple[RecordedStep, ...] | None:
    """The steps that `new` adds to the end of `old`, or None if they differ in any other way."""
    if new[: len(old)] != old:
        return None
    steps = []
    for event in new[len(old) :]:
        if event.type != ACTED or "verb" not in event.payload:
            return None
        steps.append(step_from(event.number, event))
    return tuple(steps)


def cards_named(match: Playthrough, also: Iterable[str] = ()) -> list[Card]:
    """The cards that a match's steps and header name under any spelling, and those in `also`."""
    names = [*also, *(ref.name for step in match.record.steps for ref in step.action.cards)]
    for entrant in match.header.seats.values():
        names += [entrant.leader, *(card.name for card in entrant.deck)]
    every_kind = tuple(match.cards.spec.kinds)
    return [card for name in set(names) for card in match.cards.named(name, every_kind)]


def used_names(match: Playthrough) -> set[str]:
    """The folded name of every card that the match names or defines."""
    defined = (card["name"] for card in match.record.defined)
    return {fold(card.name) for card in cards_named(match, defined)}
