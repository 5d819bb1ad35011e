"""What two logs changed differently: listing it for the organiser, and settling it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from recorder.exchange.anchoring import carry_variations
from recorder.exchange.disputes import Dispute, disputes, settle_dispute, version_in_words
from recorder.exchange.histories import History, lead_of, standing_of, take_unwritten
from recorder.exchange.kept_versions import (
    KeptVersion,
    Settlement,
    add_beside,
    choice_time,
    kept_versions,
    note_choice,
)
from recorder.exchange.match_notes import pool_notes
from recorder.exchange.other_rounds import (
    choice_about,
    drop_rounds,
    take_rounds,
    tournament_in_words,
)
from recorder.exchange.tournament_merging import can_merge, rounds_in
from recorder.exchange.versions import (
    SUBJECTS,
    agree,
    as_text,
    changes_towards,
    continues,
    since_founded,
)
from recorder.storage.events import NotFound, Request, events_of
from recorder.storage.rows import EventRow
from recorder.store import Store
from replay.tournaments.wording import meeting
from schemas.games.spec import SEATS
from schemas.model.events import RESTATED, Event
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word
from schemas.wording.refusals import Refusal


class Conflict(NamedTuple):
    id: str
    subject: str  # `match`, `deck`, `tournament` or `pairing`.
    subject_id: str
    title: str
    ours: str  # Each version, as text.
    theirs: str
    kept: str  # One of CHOICES, or empty until the organiser has chosen.
    rows: list[EventRow]

    @property
    def about(self) -> Message:
        return say(f"upkeep.subject-{self.subject}", id=self.subject_id, title=excerpt(self.title))

    def differences(self) -> Iterator[tuple[list[str], list[str]]]:
        """Each run of lines that differs: ours, and theirs."""
        ours, theirs = (list(filter(None, text.split("\n"))) for text in (self.ours, self.theirs))
        for tag, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
            if tag != "equal":
                yield ours[a:b], theirs[c:d]


def _of_dispute(store: Store, dispute: Dispute, language: str) -> Conflict:
    tournament, *versions = dispute
    ours, theirs = (word(version_in_words(store, tournament, each), language) for each in versions)
    title = word(meeting(tournament, dispute.ours), language)
    return Conflict(
        dispute.id, "pairing", tournament.settings.name, title, f"{ours}\n", f"{theirs}\n", "", []
    )


def _other_rounds(
    ours: Sequence[EventRow], versions: Sequence[KeptVersion]
) -> Iterator[KeptVersion]:
    """The latest copy of a tournament for each other way in which its rounds were paired."""
    listed: list[list[str]] = []

    def progress(version: KeptVersion) -> tuple[int, int]:
        return len(rounds_in(version.rows)), len(since_founded(version.rows))

    for version in sorted(versions, key=progress, reverse=True):
        rounds = rounds_in(version.rows)
        if not (can_merge(ours, version.rows) or any(r[: len(rounds)] == rounds for r in listed)):
            listed.append(rounds)
            choice = choice_about(version.rows, versions)
            if choice and continues(ours, version.rows):  # It was this log's own, and was given up.
                choice = choice._replace(kept="theirs")
            yield version._replace(choice=choice)


def _other_readings(
    store: Store, ours: Sequence[EventRow], versions: Sequence[KeptVersion]
) -> Iterator[KeptVersion]:
    """The versions of a match or deck that still say something which ours does not."""
    for version in versions:
        later = (each.rows for each in versions if len(each.rows) > len(version.rows))
        if any(continues(rows, version.rows) for rows in (ours, *later)):
            continue
        if (version.choice and version.choice.is_automatic) or agree(store, ours, version.rows):
            continue
        was_rejected = version.choice and version.choice.rejects
        if was_rejected or not lead_of(store, History(ours), History(version.rows)):
            yield version


def list_conflicts(store: Store, language: str = "en", notation: str = "en") -> list[Conflict]:
    """Those that still say something which this log does not: the unsettled ones first."""
    found = [_of_dispute(store, dispute, language) for dispute in disputes(store)]
    by_subject: dict[bytes, list[KeptVersion]] = {}
    for version in kept_versions(store):
        by_subject.setdefault(version.subject, []).append(version)
    for stream, versions in by_subject.items():
        if not (ours := store.log.rows(stream)):  # A match of a round that does not count here.
            continue
        opening, subject = events_of(ours[:1])[0].payload, SUBJECTS[stream[:1]]
        title = opening.get("name") or " – ".join(opening[seat]["name"] for seat in SEATS)
        is_event = subject == "tournament"
        others = (
            _other_rounds(ours, versions) if is_event else _other_readings(store, ours, versions)
        )
        for conflict_id, theirs, choice in others:
            our_text, their_text = (
                tournament_in_words(store, rows, language)
                if is_event
                else as_text(store, rows, notation)
                for rows in (ours, theirs)
            )
            kept = choice.kept if choice else ""
            found.append(
                Conflict(
                    conflict_id, subject, opening["id"], title, our_text, their_text, kept, theirs
                )
            )
    return sorted(found, key=lambda each: bool(each.kept))


def conflict_called(store: Store, conflict_id: str, language: str = "en") -> Conflict:
    for each in list_conflicts(store, language):
        if each.id == conflict_id:
            return each
    raise NotFound("no-such-conflict", id=excerpt(conflict_id))


def settle(store: Store, conflict_id: str, kept: str) -> list[Message]:
    """Taking theirs adds events too, so our version stays in the history. Gives warnings."""
    with store.pairings.deferred():
        chosen = conflict_called(store, conflict_id)
        if kept == "both" and chosen.subject != "match":
            raise Refusal("both-needs-match")
        if chosen.kept == "both" != kept:
            raise Refusal("kept-both-already")
        for dispute in [each for each in disputes(store) if each.id == conflict_id]:
            return settle_dispute(store, dispute, takes_theirs=kept == "theirs")
        stream, theirs = chosen.rows[0].stream, chosen.rows
        choice = Settlement(kept, choice_time(store, stream))
        if chosen.subject == "tournament" and kept == "theirs":
            return take_rounds(store, theirs, choice.time)
        note_choice(store, theirs, choice)
        if chosen.subject == "tournament":
            return [] if chosen.kept else drop_rounds(store, theirs, ())
        if chosen.subject == "match":
            _settle_match(store, chosen, kept)
        elif kept == "theirs":
            store.log.adopt(stream, theirs[-1:])  # A deck's last event is all of it.
    return []


def _settle_match(store: Store, chosen: Conflict, kept: str) -> None:
    if kept == "both":
        add_beside(store, chosen.rows)
        return
    ours = store.log.rows(chosen.rows[0].stream)
    if kept == "theirs":
        if changes := changes_towards(store, ours, chosen.rows):
            if standing := standing_of(store, chosen.rows):
                changes = [*changes, Event(changes[-1].number + 1, RESTATED, standing)]
            store.matches.change(chosen.subject_id, Request(), lambda _: changes)
        take_unwritten(store, chosen.rows)
    pool_notes(store, ours, chosen.rows)
    carry_variations(store, ours, chosen.rows, is_same_match=True)
