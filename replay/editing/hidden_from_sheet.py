"""Works out what was hidden from whoever saved a match's sheet, from the secrets that it has."""

from collections.abc import Collection, Sequence

from replay.match.audience import PUBLIC, visible_events
from replay.match.disclosure import Disclosure
from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS, UNSEEN
from schemas.model.events import ACTED, ORGANISER


def out_of_sight(
    stored: ReplayedMatch,
    typed: ReplayedMatch,
    pairs: Sequence[tuple[Frame | None, Frame | None]],
    invited: Collection[str],
) -> set[int]:
    """The numbers of the stored events that whoever saved `typed` may not have been shown whole.

    `pairs` has each stored step beside the sheet's. If the sheet has the secrets of an `invited`
    seat, that seat's player may have saved it. If it has another seat's, the saver could read all.
    """
    repeated = [
        stored.events[ours.step.written - 1]
        for ours, theirs in pairs
        if ours and theirs and ours.private and ours.typed == theirs.typed
        if any(ref.name != UNSEEN for ref in ours.step.action.cards)
    ]
    # A secret that a correction put in may have come from this very sheet, so it tells nothing.
    hands = {e.payload["seat"] for e in repeated if e.author == ORGANISER and e.type == ACTED}
    proved = hands | _lists_that_open_with_hands(stored, typed)
    if proved - set(invited) or len(proved) == len(SEATS):
        return set()
    shown_to_saver = Disclosure(
        closed_lists=frozenset(),
        hands=frozenset(hands),
        scorers=frozenset(event.author for event in repeated) - {ORGANISER},
        note_authors=_authors_of_repeated_notes(stored, typed),
    )
    visible = visible_events(stored.events, stored.frames, PUBLIC, shown_to_saver)
    shown = {event.number: event for event in visible}
    return {event.number for event in stored.events if shown.get(event.number) != event}


def _lists_that_open_with_hands(stored: ReplayedMatch, typed: ReplayedMatch) -> set[str]:
    """The seats whose first list the sheet repeats, in a match where nobody reads a list alone."""
    has_open_lists = "open_lists" in (stored.tournament or {})
    if has_open_lists or any(event.author != ORGANISER for event in stored.events):
        return set()
    first, given = stored.events[0].payload, typed.record.opening
    return {s for s in SEATS if "deck" in given[s] and given[s]["deck"] == first[s].get("deck")}


def _authors_of_repeated_notes(stored: ReplayedMatch, typed: ReplayedMatch) -> frozenset[str]:
    texts = {note.text for notes in typed.record.notes.values() for note in notes}
    notes = (note for of_step in stored.record.notes.values() for note in of_step)
    return frozenset(stored.events[note.id - 1].author for note in notes if note.text in texts)
