"""A match: its events, and everything that follows from them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import Any, TypeVar

from replay.games import game_for
from replay.match.audience import ORGANISER, Audience, visible_events
from replay.match.confirmation import agreement_on
from replay.match.disclosure import EVERYTHING, Disclosure, disclosure_of
from replay.match.frames import Frame, replay_steps
from replay.match.player_names import NOBODY, PlayerNames
from replay.match.record import Record, RecordedStep, record_of, step_from
from replay.rules.reducer import set_up
from replay.rules.table import Table
from schemas.model.cards import Catalogue, card_from
from schemas.model.events import ACTED, UNSEALED, Event, player_in
from schemas.model.header import Header, Place, Result, header_from

_Made = TypeVar("_Made")
_Sight = tuple[Audience, Disclosure]  # All that a view depends on, besides the events.


class ReplayedMatch:
    """Threads can share one, since only its caches change. `extended` gives the next version."""

    header: Header  # With the players' present names.
    typed_header: Header
    cards: Catalogue  # The pinned catalogue, with the cards defined for this match.
    start: Table
    record: Record
    frames: tuple[Frame, ...]

    def __init__(
        self,
        events: Sequence[Event],
        pinned: Catalogue,
        earlier: "ReplayedMatch | None" = None,
        player_names: PlayerNames | None = None,
    ) -> None:
        """`earlier` is another version of the match, whose work is reused as far as they agree."""
        self.events, self.pinned = tuple(events), pinned
        self.player_names: PlayerNames = player_names or (
            earlier.player_names if earlier else NOBODY
        )
        expected = earlier._expected if earlier else {}
        following = _steps_after(earlier, self.events) if earlier else None
        frames: Sequence[Frame] = ()
        if earlier and following is not None:
            opening, defined, steps, *rest = earlier.record
            self.record = tuple.__new__(Record, (opening, defined, steps + following, *rest))
        else:
            self.record = record_of(self.events)
        steps = self.record.steps
        if earlier and earlier.pinned is pinned and earlier.record[:2] == self.record[:2]:
            self.typed_header = earlier.typed_header
            self.cards, self.start, frames = earlier.cards, earlier.start, earlier.frames
            if following is None:
                frames = frames[: _in_common(earlier.record.steps, steps)]
        else:
            self.typed_header = header_from(self.record.opening)
            self.cards = pinned.plus([card_from(pinned.spec, c) for c in self.record.defined])
            self.start = set_up(game_for(self.typed_header), self.typed_header, self.cards)
        is_named = (
            earlier and earlier.player_names is self.player_names and earlier.start is self.start
        )
        self.header = (
            earlier.header
            if earlier and is_named
            else self.player_names.applied_to(self.typed_header)
        )
        self.frames = (
            *frames,
            *_replayed(frames[-1].table if frames else self.start, steps, len(frames), expected),
        )
        self.table = self.frames[-1].table if self.frames else self.start
        self._expected: Mapping[int, Frame] = {}
        self._views: dict[_Sight, ReplayedMatch] = {}
        # For each audience, its latest view of an earlier version, and the events that that had.
        self._earlier_views: dict[_Sight, tuple[ReplayedMatch, tuple[Event, ...]]] = {}
        self._made: dict[Hashable, Any] = {}
        if earlier:
            views = {who: (view, earlier.events) for who, view in earlier._views.copy().items()}
            self._earlier_views = earlier._earlier_views | views
            if following is not None and is_named and not self.result:
                self._made = earlier._made.copy()

    def carried(self, what: Hashable, make: Callable[[_Made | None], _Made]) -> _Made:
        """`make` is given what it last made, if the match has gained nothing but steps since."""
        made = make(self._made.get(what))
        if not self.result:
            self._made[what] = made
        return made

    def once(self, what: Hashable, make: Callable[[], _Made]) -> _Made:
        """For what no further step can change."""
        made: _Made = (
            self._made[what] if what in self._made else self.carried(what, lambda _: make())
        )
        return made

    def of_each_step(self, what: Hashable, make: Callable[[int], _Made]) -> Sequence[_Made]:
        """`make` of each step's number."""

        def more(made: Sequence[_Made] | None) -> Sequence[_Made]:
            return [*(made or ()), *map(make, range(len(made or ()) + 1, len(self.frames) + 1))]

        return self.carried(what, more)

    def expect(self, frames: Iterable[Frame]) -> None:
        """These steps were applied in order to check them. If they are stored next, the next
        version takes their frames, and does not apply them again."""
        self._expected = {frame.step.id: frame for frame in frames}

    def extended(self, events: Sequence[Event]) -> "ReplayedMatch":
        return ReplayedMatch((*self.events, *events), self.pinned, self) if events else self

    def as_stored(self, events: Sequence[Event]) -> "ReplayedMatch":
        """The same match, now that its events have their times and authors."""
        stored = copy(self)
        stored.events, stored._views, stored._earlier_views = tuple(events), {}, {}
        for by_author in ("awaited", "disclosure"):
            vars(stored).pop(by_author, None)
        return stored

    def as_of(self, head: int) -> "ReplayedMatch":
        """As it stood when it had that many events."""
        if head == self.head:
            return self
        return ReplayedMatch([e for e in self.events if e.number <= head], self.pinned, self)

    def named_by(self, player_names: PlayerNames) -> "ReplayedMatch":
        return (
            self
            if player_names is self.player_names
            else ReplayedMatch(self.events, self.pinned, self, player_names)
        )

    @property
    def head(self) -> int:
        return self.events[-1].number

    @property
    def result(self) -> Result | None:
        """Where the actions decide the match, their result stands."""
        return self.table.result or self.record.reported

    @property
    def tournament(self) -> Place | None:
        place: Place | None = self.record.opening.get("tournament")
        return place

    @property
    def played_in(self) -> str:
        """The id of its tournament, also where it came by a sheet and has no pairing here."""
        return str(
            self.tournament["id"] if self.tournament else self.record.opening.get("played_in", "")
        )

    @property
    def is_sealed(self) -> bool:
        """Whether it belongs to a tournament that has not finished."""
        return bool(self.tournament) and all(event.type != UNSEALED for event in self.events)

    @cached_property
    def awaited(self) -> list[str]:
        """The seats whose players have yet to confirm its result."""
        return agreement_on(self).awaited if self.result else []

    @cached_property
    def disclosure(self) -> Disclosure:
        return disclosure_of(self)

    def seat_of(self, player: str) -> str:
        """Empty if that player has none."""
        if not player:
            return ""
        person, seats = self.player_names.person, self.typed_header.seats.items()
        return next((s for s, each in seats if person(each.player_id) == person(player)), "")

    def audience_for(self, author: str) -> Audience:
        if author == ORGANISER.author:
            return ORGANISER
        return Audience(author, seat=self.seat_of(player) if (player := player_in(author)) else "")

    def may_be_judged_for(self, audience: Audience) -> bool:
        """The engine says nothing during a match or its tournament. It then judges their view."""
        return bool(self.result) and (not self.is_sealed or audience.sees_all)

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

    def seen_by(self, audience: Audience) -> "ReplayedMatch":
        """The match replayed from only those events that the audience may see."""
        if audience.sees_all or self.disclosure.is_everything:
            return self
        return self.view_under(audience, self.disclosure)

    def seen_at(self, audience: Audience, head: int) -> "ReplayedMatch":
        """As they saw it then, but with no secret that has since been closed again."""
        then = self.as_of(head)
        if audience.sees_all or not then.result:
            return then.seen_by(audience)
        return then.view_under(audience, then.disclosure.within(self.disclosure))

    def has_secrets_from(self, audience: Audience) -> bool:
        """Whether anything of the match is hidden from that audience now."""
        return not self.seen_by(audience).shows_all_of(self)

    def shows_all_of(self, other: "ReplayedMatch") -> bool:
        """Whether this view of a match lacks nothing that the other has."""

        def gist(match: ReplayedMatch) -> object:
            return match.header, [step.action for step in match.record.steps], match.record.notes

        return self is other or gist(self) == gist(other)

    def copy_for(self, reader: Audience, seat: str) -> "ReplayedMatch":
        """What the reader may see, with no list or hand but that seat's, even if they are open."""
        authors = frozenset(event.author for event in self.events)
        noters = authors if self.disclosure.is_everything else self.disclosure.noters
        noters |= {each for each in authors if seat and self.seat_of(player_in(each)) == seat}
        of_copy = Disclosure(self.disclosure.closed_lists, noters=noters)
        return self.seen_by(reader).view_under(Audience(seat=seat), of_copy)

    def view_under(self, audience: Audience, disclosure: Disclosure) -> "ReplayedMatch":
        """What that audience would see if just those secrets were open."""
        if disclosure.is_everything:
            return self
        if (sight := (audience, disclosure)) not in self._views:
            earlier, seen = self._earlier_views.get(sight, (None, ()))
            if earlier and self._has_gained_open_steps(seen):
                events = [*earlier.events, *self.events[len(seen) :]]
            else:
                events = visible_events(self.events, self.frames, audience, disclosure)
            view = ReplayedMatch(events, self.pinned, earlier, self.player_names)
            # Its own events cannot tell these, and it holds nothing that is left to hide.
            view.awaited, view.disclosure = self.awaited, EVERYTHING
            self._views[sight] = view
        return self._views[sight]

    def _has_gained_open_steps(self, seen: tuple[Event, ...]) -> bool:
        """Whether all that has happened since is steps that anyone may see, and that show no more.

        A step can bring a card's definition into view, so a match with any is left out.
        """
        added = self.events[len(seen) :]
        return (
            not self.record.defined
            and self.events[: len(seen)] == seen
            and all(event.type == ACTED and "private" not in event.payload for event in added)
            and not any(frame.private for frame in self.frames[len(self.frames) - len(added) :])
        )


def _in_common(old: tuple[RecordedStep, ...], new: tuple[RecordedStep, ...]) -> int:
    if new[: len(old)] == old:
        return len(old)
    return sum(takewhile(bool, map(eq, old, new)))


def _steps_after(
    earlier: ReplayedMatch, events: tuple[Event, ...]
) -> tuple[RecordedStep, ...] | None:
    """None unless the events are the earlier version's, and then nothing but steps."""
    if events[: len(earlier.events)] != earlier.events:
        return None
    steps = []
    for event in events[len(earlier.events) :]:
        if event.type != ACTED or "verb" not in event.payload:
            return None
        steps.append(step_from(event.number, event))
    return tuple(steps)


def _replayed(
    table: Table, steps: Sequence[RecordedStep], done: int, expected: Mapping[int, Frame]
) -> list[Frame]:
    frames = []
    for step in steps[done:]:
        frame = expected.get(step.id)
        if not frame or frame.before is not table or frame.step != step:
            break
        frames.append(frame)
        table = frame.table
    return frames + replay_steps(table, steps, done + len(frames))
