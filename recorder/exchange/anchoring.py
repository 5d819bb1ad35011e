"""Carries saved lines and private notes to the same step of this log's history of a match."""

from collections.abc import Sequence

from recorder.archive import Archive
from recorder.storage.events import events_of
from recorder.storage.rows import EventRow
from replay.match.replayed import ReplayedMatch
from replay.study.marks import fit_of, leading_steps, matching_steps, place_of, step_outlines
from schemas.model.variations import Variation


def _stored_for(archive: Archive, rows: Sequence[EventRow]) -> list[Variation]:
    match_id = events_of(rows[:1])[0].payload["id"]
    return archive.variations.stored_under(archive.variations.shared_id(match_id))


def _identities(match: ReplayedMatch) -> list[int]:
    return [0, *(step.id for step in match.record.steps)]


def pin_format_2(archive: Archive, theirs: Sequence[EventRow], arrived: set[str]) -> None:
    """A variation of format 2 does not name its history, so say that those arrived are on theirs."""
    for variation in _stored_for(archive, theirs):
        if variation.id in arrived and not (variation.head or variation.anchors):
            other = archive.matches.replayed(events_of(theirs))
            if fit := fit_of(variation, other):
                archive.variations.anchor(variation, place_of(other, fit.step))


def carry_variations(archive: Archive, source: Sequence[EventRow], is_same_match: bool) -> None:
    """Anchor each variation that has a step in the `source` history, and none in the log's.

    While the two may be different matches, only the steps with which both begin are the same.
    """
    if not (variations := _stored_for(archive, source)):
        return
    other = archive.matches.replayed(events_of(source))
    match = archive.matches.get(other.header.id)
    if not is_same_match and match.header.players != other.header.players:
        return
    align = matching_steps if is_same_match else leading_steps
    here, there = _identities(match), _identities(other)
    steps = {
        there[a]: here[b] for a, b in align(step_outlines(other), step_outlines(match)).items()
    }
    for variation in variations:
        ours, theirs = fit_of(variation, match), fit_of(variation, other)
        if theirs and theirs.step in steps and not (ours and ours.stands):
            archive.variations.anchor(variation, place_of(match, steps[theirs.step]))
