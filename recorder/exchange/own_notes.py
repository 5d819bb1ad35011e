"""Reads a player's private notes and lines back in, from the zip file that they downloaded."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from recorder.exchange.own_secrets import close_lists
from recorder.recording.saving_variations import check_room
from recorder.storage.events import Request, encode, now
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.streams.variations import stream_of
from replay.match.replayed import ReplayedMatch
from replay.study.marks import (
    corrections_in,
    identities_in,
    matching_steps,
    place_of,
    step_outlines,
)
from schemas import limits
from schemas.model import events
from schemas.model.variations import StepPlace, Variation, variation_json
from schemas.text.typed import excerpt
from schemas.validation.events import check_payload
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal

SHEETS, NOTES, NOTE_PLACES = "matches.kifuda", "notes.json", "note-places.json"
_NOWHERE = StepPlace(0, 1, "-")  # No history has this mark, so the note is shown with no step.


class _Note(msgspec.Struct):
    id: str
    match: str
    step: int | None = None  # Its number, as the player saw the match.
    lines: list[str] = []
    title: str = ""
    note: str = ""
    void: bool = False


class _Places(msgspec.Struct):
    player: str = ""
    times: dict[str, int] = {}  # When each note was last changed.
    steps: dict[str, list[str]] = {}  # Each match's steps, as the player saw them.


@dataclass
class NotesRead:
    stored: int = 0
    known: int = 0
    warnings: list[Problem] = field(default_factory=list)

    @property
    def summary(self) -> Message:
        return say("notes-read", stored=self.stored, known=self.known)


def _players_view(store: Store, match_id: str, player: str) -> ReplayedMatch:
    match = store.matches.get(match_id, remember=False)
    return match.seen_by(match.audience_for(events.author_for(player)))


def note_places(
    player: str, notes: Iterable[Variation], views: Mapping[str, ReplayedMatch]
) -> dict[str, object]:
    """The content of `NOTE_PLACES`, by which notes find their steps in a match that has changed."""
    steps = {match_id: step_outlines(view) for match_id, view in views.items()}
    return msgspec.structs.asdict(_Places(player, {each.id: each.time for each in notes}, steps))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as files:
            yield files
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError),
        *(msgspec.DecodeError, UnicodeError),
    ):
        raise Refusal("not-own-download") from None


def _member(files: zipfile.ZipFile, name: str, limit: int) -> bytes:
    with files.open(name) as file:
        if len(content := file.read(limit + 1)) > limit:
            raise Refusal("file-too-large", limit=limit // 1_000_000)
    return content


def is_zip(beginning: bytes) -> bool:
    return beginning.startswith(b"PK\x03\x04")


def sheets_in(path: Path) -> bytes:
    """The sheets of the player's matches."""
    with _opened(path) as files:
        return _member(files, SHEETS, limits.FILE_BYTES)


def player_of_download(path: Path) -> str:
    """The id of the player who downloaded it, or an empty string if it does not say."""
    with _opened(path) as files:
        return _places_in(files).player


def _places_in(files: zipfile.ZipFile) -> _Places:
    has_places = NOTE_PLACES in files.namelist()
    content = _member(files, NOTE_PLACES, limits.WORKBOOK_BYTES) if has_places else b"{}"
    return msgspec.json.decode(content, type=_Places)


def keep_closed(store: Store, match_id: str) -> None:
    """A download has its player's secrets, so a match that comes from one opens none of them."""
    close_lists(store, store.matches.get(match_id, remember=False))
    store.matches.append(match_id, events.RESTATED, {"backers": []}, Request())


def read_notes_back(store: Store, path: Path, player: str = "") -> NotesRead:
    """Store the notes as that player's; with none given, as those of whoever downloaded them.

    Of two versions of a note, the one that was changed later holds.
    """
    with _opened(path) as files:
        notes = msgspec.json.decode(_member(files, NOTES, limits.WORKBOOK_BYTES), type=list[_Note])
        places = _places_in(files)
    if notes and not (player := player or places.player):
        raise Refusal("notes-need-player")
    if len(notes) > limits.ROWS or any(len(each) > limits.STEPS for each in places.steps.values()):
        raise Refusal("not-own-download")
    by_match: dict[str, list[_Note]] = {}
    for note in reversed(notes):  # The download has the newest first.
        by_match.setdefault(note.match, []).append(note)
    done = NotesRead()
    with store.database.transaction():
        for match_id, of_match in by_match.items():
            if store.matches.has(match_id):
                _read_match(store, of_match, places, player, done)
            else:
                done.warnings.append(Problem(say("notes-need-match", id=excerpt(match_id))))
    return done


def _read_match(
    store: Store, notes: list[_Note], places: _Places, player: str, done: NotesRead
) -> None:
    match_id, author = notes[0].match, events.author_for(player)
    match, view = store.matches.get(match_id), _players_view(store, match_id, player)
    outlines, identities = step_outlines(view), identities_in(view)
    numbers = matching_steps(places.steps.get(match_id, outlines), outlines, corrections_in(view))
    person, shared_id = store.players.player_names().person, store.variations.shared_id(match_id)
    for note in notes:
        stream = stream_of(shared_id, note.id)
        known = store.variations.latest(stream) if store.log.head(stream) else None
        if known and not (known.owner and person(known.owner) == person(player)):
            raise Refusal("notes-of-another")
        time = max(0, min(places.times.get(note.id, 0), now()))
        read = Variation(
            note.id, shared_id, 0, note.lines, note.title, note.note, player, note.void
        )
        if known and (known.time >= time or _text_of(known) == _text_of(read)):
            done.known += 1
            continue
        if not note.void and (not known or known.void):
            check_room(store, match_id, author)
        if note.step is not None and note.step in numbers:
            place = place_of(match, identities[numbers[note.step]])
        else:
            place = known.place if known else _NOWHERE
        payload = variation_json(read._replace(step=place.step, head=place.head, mark=place.mark))
        check_payload(match.cards.spec, events.BRANCHED, payload)
        row = EventRow(
            stream,
            0,
            events.BRANCHED,
            events.VERSION,
            encode(payload),
            time,
            author,
            key=None,
            request=b"",
        )
        store.log.adopt(stream, [row])
        done.stored += 1


def _text_of(variation: Variation) -> tuple[object, ...]:
    return [*variation.lines], variation.title, variation.note, variation.void
