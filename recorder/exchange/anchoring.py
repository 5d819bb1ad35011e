"""Carries saved lines and private notes to the same step of this log's history of a match."""

from collections.abc import Sequence
from functools import cache

from recorder.storage.events import events_of
from recorder.storage.rows import EventRow
from recorder.store import Store
from replay.match.replayed import ReplayedMatch
from replay.study.marks import (
    corrections_in,
    fit_of,
    identities_in,
    leading_steps,
    matching_steps,
    place_of,
    step_outlines,
)
from schemas.model.variations import Variation


def _stored_for(store: Store, rows: Sequence[EventRow]) -> list[Variation]:
    match_id = events_of(rows[:1])[0].payload["id"]
    return store.variations.stored_under(store.variations.shared_id(match_id))


def pin_format_2(store: Store, theirs: Sequence[EventRow], arrived: set[str]) -> None:
    """Format 2 does not name a variation's history, so anchor those that arrived to theirs."""
    for variation in _stored_for(store, theirs):
        if variation.id in arrived and not (variation.head or variation.anchors):
            other = store.matches.replayed(events_of(theirs))
            if fit := fit_of(variation, other):
                store.variations.anchor(variation, place_of(other, fit.step))


def carry_variations(
    store: Store, ours: Sequence[EventRow], theirs: Sequence[EventRow], is_same_match: bool
) -> None:
    """Anchor each variation that has a step in either history, and none in the match as it is now.

    While the two may be different matches, only the steps with which both begin are the same.
    """
    if not (variations := _stored_for(store, ours)):
        return
    sources = [store.matches.replayed(events_of(rows)) for rows in (theirs, ours)]
    match = store.matches.get(sources[0].header.id)
    if not is_same_match and match.header.players != sources[0].header.players:
        return
    outlines, corrections = step_outlines(match), corrections_in(*sources)

    @cache
    def identities_here(source: ReplayedMatch, head: int) -> dict[int, int]:
        then = source.as_of(head)
        if is_same_match:
            numbers = matching_steps(step_outlines(then), outlines, corrections)
        else:
            numbers = leading_steps(step_outlines(then), outlines)
        here, there = identities_in(match), identities_in(then)
        return {there[number]: here[other] for number, other in numbers.items()}

    for variation in variations:
        if (fit := fit_of(variation, match)) and fit.stands:
            continue
        for source in sources:
            # A step that one choice took out may have come back with another.
            if fit := fit_of(variation, source):
                steps = identities_here(source, source.head if fit.stands else fit.head)
                if fit.step in steps:
                    store.variations.anchor(variation, place_of(match, steps[fit.step]))
                    break
