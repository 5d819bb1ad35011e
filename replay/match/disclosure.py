"""Works out which of a match's secrets their owners have opened. audience.py hides the rest.

Nothing opens before there is a result, nor while a tournament is running. After that, a secret
opens when its owner or the organiser accepts the result, so nobody can read one by conceding. A
player's list, and a closed deck's, stays closed beyond that, until its owner opens it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from replay.match.confirmation import runs_in
from replay.match.playthrough import Playthrough
from schemas.games.spec import OTHER, SEATS
from schemas.model import events
from schemas.model.events import Event, player_in

_TAKING_BACK = (events.RETRACTED, events.REPORTED)


class Disclosure(NamedTuple):
    """The secrets of a match that are open to everyone."""

    closed_lists: frozenset[str]  # The seats whose list and deck's name are their owner's alone.
    lists: frozenset[str] = frozenset()  # The seats whose list is open.
    hands: frozenset[str] = frozenset()  # The seats whose hand is open.
    scorers: frozenset[str] = frozenset()  # The scorers whose entries are all open.
    note_authors: frozenset[str] = frozenset()  # The authors whose notes are open.
    is_everything: bool = False

    def within(self, other: "Disclosure") -> "Disclosure":
        """The secrets that are open in both this disclosure and the other."""
        if self.is_everything or other.is_everything:
            return other if self.is_everything else self
        return Disclosure(
            self.closed_lists | other.closed_lists,
            self.lists & other.lists,
            self.hands & other.hands,
            self.scorers & other.scorers,
            self.note_authors & other.note_authors,
        )


EVERYTHING = Disclosure(frozenset(), is_everything=True)


def disclosure_of(match: Playthrough) -> Disclosure:
    """What is open in a match. It must be the whole match, not an audience's view."""
    choices = list_choices(match)
    closed = frozenset(seat for seat, is_open in choices.items() if not is_open)
    if not match.result or match.is_sealed:
        return Disclosure(closed)
    backers = backers_of(match)
    if events.ORGANISER in backers:
        hands, note_authors = frozenset(SEATS), frozenset(event.author for event in match.events)
    else:
        hands = frozenset(match.seat_of(player_in(each)) for each in backers) - {""}
        note_authors = backers
    closed -= {seat for seat in hands if opens_by_standing_choice(match, seat)}
    if match.typed_header.is_practice:  # Every hand is written down, and would show the list.
        hands -= closed
    if events.ORGANISER in backers and not closed:
        return EVERYTHING
    lists = hands | {seat for seat, is_open in choices.items() if is_open}
    if _was_played_out(match):  # The organiser's lists are shown to a scorer who saw it through.
        lists |= {seat for seat in SEATS if lister_of(match, seat) == events.ORGANISER}
    scorers = frozenset(each for each in backers if not player_in(each))
    return Disclosure(closed, lists - closed, hands, scorers, note_authors)


def backers_of(match: Playthrough) -> frozenset[str]:
    """The authors who accept the present result: whoever gave it, and all who have agreed since."""
    backers = set[str]()
    for run in reversed(runs_in(match.events)):
        author = run[0].author
        if run[-1].type == events.RESTATED:
            return frozenset({*backers, *run[-1].payload["backers"]})
        if any(map(_is_assent, run)):
            backers.add(author)
        if all(event.type in (events.NOTED, events.ERASED) for event in run):
            continue
        # Where the result may have been another: before the run, and wherever it took one back.
        heads = [run[0].number - 1, *(e.number for e in run if e.type in _TAKING_BACK)]
        if not heads[0] or any(match.as_of(head).result != match.result for head in heads):
            return frozenset({*backers, author})
    return frozenset(backers)


def _is_assent(event: Event) -> bool:
    return event.type in (events.CONFIRMED, events.UNSEALED) or "hands" in event.payload


def _was_played_out(match: Playthrough) -> bool:
    """Whether play decided the match, all seen, with no concession, breach or adjustment."""
    deciding = next((frame for frame in match.frames if frame.table.result), None)
    if not deciding or not match.table.game.verbs[deciding.step.action.verb].offered:
        return False
    adjustments = match.cards.spec.adjustments
    played = (frame for frame in match.frames if frame.step.action.verb != "holds")
    return not any(
        frame.breaches or frame.is_unseen or frame.step.action.verb in adjustments
        for frame in played
    )


def by_present_seat(stream: Sequence[Event]) -> Iterator[tuple[Event, Mapping[str, str]]]:
    """Each event, with where the players of its two seats sit now. They may have swapped since."""
    swaps_left = sum(1 for event in stream if "swapped" in event.payload)
    for event in stream:
        if "swapped" in event.payload:
            swaps_left -= 1
        yield event, OTHER if swaps_left % 2 else {seat: seat for seat in SEATS}


def _headers(stream: Sequence[Event]) -> list[Event]:
    return [e for e in stream if e.type in (events.OPENED, events.AMENDED, events.REVEALED)]


def _gives_deck(entrant: Mapping[str, Any]) -> bool:
    return bool(entrant.get("deck") or entrant.get("archetype"))


def lister_of(match: Playthrough, seat: str) -> str:
    """The author who entered a seat's list, or else its deck's name; empty if nobody did."""
    given = [
        (bool(entrant.get("deck")), event.number, event.author)
        for event, present in by_present_seat(_headers(match.events))
        for then in SEATS
        if present[then] == seat and _gives_deck(entrant := event.payload.get(then, {}))
    ]
    *_, author = max(given, default=(False, 0, ""))
    return author


def list_choices(match: Playthrough) -> dict[str, bool]:
    """For each seat whose list is its owner's to open, whether they have opened it."""
    choices: dict[str, bool] = {}
    if "open_lists" in (match.tournament or {}):
        return choices
    for event, present in by_present_seat(_headers(match.events)):
        for seat in SEATS:
            entrant = event.payload.get(seat, {})
            if entrant.get("closed") or (player_in(event.author) and _gives_deck(entrant)):
                choices[present[seat]] = False
            if seat in event.payload.get("lists", ()):
                choices[present[seat]] = event.payload["lists"][seat]
    return choices


def opens_by_standing_choice(match: Playthrough, seat: str) -> bool:
    """Whether that seat's player always opens their list, and has not closed this one."""
    said = [
        is_open
        for event, present in by_present_seat(_headers(match.events))
        for then, is_open in event.payload.get("lists", {}).items()
        if present[then] == seat
    ]
    player = match.typed_header.seats[seat].player_id
    return match.player_names.opens_lists(player) and said[-1:] != [False]


def seats_with_own_hands(match: Playthrough) -> set[str]:
    """The seats in which the player has entered cards of their own hand."""
    return {
        frame.step.action.seat
        for frame in match.frames
        if frame.private
        and match.seat_of(player_in(match.events[frame.step.written - 1].author))
        == frame.step.action.seat
    }
