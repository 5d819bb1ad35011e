"""A replayed match, and the view of it that each audience may have."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self, TypeVar

from replay.match.audience import ORGANISER, Audience, visible_events
from replay.match.confirmation import agreement_on
from replay.match.disclosure import EVERYTHING, Disclosure, disclosure_of
from replay.match.player_names import PlayerNames
from replay.match.playthrough import Playthrough
from schemas.model.cards import Catalogue
from schemas.model.events import Event, player_in

_Value = TypeVar("_Value")


class ReplayedMatch(Playthrough):
    """A playthrough that knows who has confirmed it, and who may see what of it.

    `seen_by` gives an audience's view. A view is another `ReplayedMatch`, replayed from only the
    events that `visible_events` lets through, so nothing computed from it can hold a secret.
    """

    def __init__(
        self,
        events: Sequence[Event],
        pinned: Catalogue,
        earlier: Self | None = None,
        player_names: PlayerNames | None = None,
    ) -> None:
        super().__init__(events, pinned, earlier, player_names)
        self._views: dict[tuple[Audience, Disclosure], ReplayedMatch] = {}
        # Views of earlier versions are never shown. They only spare replaying unchanged steps.
        self._earlier_views: dict[tuple[Audience, Disclosure], ReplayedMatch] = (
            earlier._earlier_views | earlier._views if earlier else {}
        )
        self._cache: dict[Hashable, Any] = {}
        if earlier and self._only_gained_steps and not self.result:
            self._cache = earlier._cache.copy()

    def as_stored(self, events: Sequence[Event]) -> "ReplayedMatch":
        """The same match, now that its events have their times and authors."""
        stored = copy(self)
        stored.events = tuple(events)
        stored._views, stored._earlier_views, stored._cache = {}, {}, {}
        for depends_on_authors in ("awaited", "disclosure"):
            vars(stored).pop(depends_on_authors, None)
        return stored

    @cached_property
    def awaited(self) -> list[str]:
        """The seats whose players have yet to confirm the result."""
        return agreement_on(self).awaited if self.result else []

    @cached_property
    def disclosure(self) -> Disclosure:
        return disclosure_of(self)

    def audience_for(self, author: str) -> Audience:
        if author == ORGANISER.author:
            return ORGANISER
        return Audience(author, seat=self.seat_of(player_in(author)))

    def may_be_judged_for(self, audience: Audience) -> bool:
        """Whether the engine may judge the match for an audience.

        It may once there is a result. During a tournament it may only for the organiser.
        """
        return bool(self.result) and (not self.is_sealed or audience.sees_all)

    def seen_by(self, audience: Audience) -> "ReplayedMatch":
        """The match replayed from only those events that the audience may see."""
        return self if audience.sees_all else self.view_under(audience, self.disclosure)

    def seen_at(self, audience: Audience, head: int) -> "ReplayedMatch":
        """An audience's view as of `head` events, less any secret that has been closed since."""
        then = self.as_of(head)
        if audience.sees_all or not then.result:
            return then.seen_by(audience)
        return then.view_under(audience, then.disclosure.within(self.disclosure))

    def has_secrets_from(self, audience: Audience) -> bool:
        """Whether anything of the match is hidden from that audience now."""
        return not self.seen_by(audience).shows_all_of(self)

    def shows_all_of(self, other: "ReplayedMatch") -> bool:
        """Whether this view has the same header, steps and notes as another."""

        def content(match: ReplayedMatch) -> object:
            return match.header, [step.action for step in match.record.steps], match.record.notes

        return self is other or content(self) == content(other)

    def copy_for(self, reader: Audience, seat: str) -> "ReplayedMatch":
        """The reader's view for saving offline. It has no list or hand but that of `seat`."""
        authors = frozenset(event.author for event in self.events)
        open_notes = authors if self.disclosure.is_everything else self.disclosure.note_authors
        open_notes |= {each for each in authors if seat and self.seat_of(player_in(each)) == seat}
        disclosure = Disclosure(self.disclosure.closed_lists, note_authors=open_notes)
        return self.seen_by(reader).view_under(Audience(seat=seat), disclosure)

    def view_under(self, audience: Audience, disclosure: Disclosure) -> "ReplayedMatch":
        """The view that an audience would have if just the secrets in `disclosure` were open."""
        if disclosure.is_everything:
            return self
        key = audience, disclosure
        if key not in self._views:
            events = visible_events(self.events, self.frames, audience, disclosure)
            earlier = self._earlier_views.get(key)
            view = ReplayedMatch(events, self.pinned, earlier, self.player_names)
            # A view's own events cannot tell who has confirmed, and hold nothing more to hide.
            view.awaited, view.disclosure = self.awaited, EVERYTHING
            self._views[key] = view
        return self._views[key]

    def cached_update(self, key: Hashable, update: Callable[[_Value | None], _Value]) -> _Value:
        """Bring a value up to date, so that a live match is not described afresh at every step.

        `update` gets what it last returned, or None if the match has changed by more than new
        steps. It must read only this match and what `key` names. Each view has its own cache, so
        no value passes between audiences that see different things. A finished match keeps none.
        """
        value = update(self._cache.get(key))
        if not self.result:
            self._cache[key] = value
        return value

    def cached(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """A value that new steps cannot change, kept as `cached_update` keeps one."""

        def once(kept: _Value | None) -> _Value:
            return compute() if kept is None else kept

        return self.cached_update(key, once)

    def cached_per_step(self, key: Hashable, compute: Callable[[int], _Value]) -> Sequence[_Value]:
        """`compute` of each step's number, from 1. Only new steps are computed."""

        def with_new_steps(kept: Sequence[_Value] | None) -> Sequence[_Value]:
            kept = kept or ()
            return [*kept, *map(compute, range(len(kept) + 1, len(self.frames) + 1))]

        return self.cached_update(key, with_new_steps)
