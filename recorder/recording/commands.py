"""The commands that record a match as it is played."""

import secrets
from collections.abc import Callable, Sequence

from recorder.archive import Archive
from recorder.storage.events import Request, Stored
from replay.editing.additions import adoptions, events_for, read_addition
from replay.editing.corrections import Change, correction, erasing, noting, redoing, undoing
from replay.editing.transcribe import transcribe
from replay.match.audience import ORGANISER, Audience
from replay.match.replayed import ReplayedMatch
from schemas.model.events import Event
from schemas.notation.action_lines import Line
from schemas.notation.sheets import read_sheet


def view_for(request: Request, match: ReplayedMatch) -> ReplayedMatch:
    """A write is judged on the writer's own view, so that a refusal can give no secret away."""
    return match.seen_by(
        ORGANISER if request.author == ORGANISER.author else Audience(request.author)
    )


def create_match(archive: Archive, text: str, request: Request) -> tuple[str, Stored]:
    """Each new key makes a new match. It keeps the sheet's id, if that is free."""

    def write() -> Stored:
        sheet = read_sheet(text)
        wanted = sheet.values.get("id")
        match_id = wanted if wanted and not archive.matches.has(wanted) else secrets.token_hex(8)
        match = transcribe(sheet, archive.catalogue(sheet.shape), match_id).match
        return archive.matches.add(match, request)

    stored = archive.log.once(request, write)
    return archive.matches.id_of(stored), stored


def record(archive: Archive, match_id: str, line: Line | str, request: Request) -> Stored:
    def decide(match: ReplayedMatch) -> list[Event]:
        addition = read_addition(match.cards.shape, line) if isinstance(line, str) else line
        view = view_for(request, match)
        adopted = adoptions(
            view, lambda: archive.catalogue(match.cards.shape), [addition], match.head
        )
        return [*adopted, *events_for(view.extended(adopted), addition, match.head + len(adopted))]

    return archive.matches.change(match_id, request, decide)


def _correction(
    archive: Archive, view: ReplayedMatch, changes: Sequence[Change], head: int
) -> list[Event]:
    return correction(view, changes, archive.catalogue(view.cards.shape), head)


def correct(archive: Archive, match_id: str, changes: Sequence[Change], request: Request) -> Stored:
    return _change(
        archive, match_id, request, lambda view, head: _correction(archive, view, changes, head)
    )


def preview(
    archive: Archive, match_id: str, changes: Sequence[Change], request: Request
) -> tuple[ReplayedMatch, ReplayedMatch]:
    """The writer's view as it is, and as these changes would leave it."""
    match = archive.matches.get(match_id)
    request.expect(match.head)
    view = view_for(request, match)
    return view, view.extended(_correction(archive, view, changes, match.head))


def undo(archive: Archive, match_id: str, request: Request) -> Stored:
    return _change(archive, match_id, request, undoing)


def redo(archive: Archive, match_id: str, request: Request) -> Stored:
    return _change(archive, match_id, request, redoing)


def add_note(archive: Archive, match_id: str, step: int, text: str, request: Request) -> Stored:
    return _change(archive, match_id, request, lambda view, head: noting(view, step, text, head))


def erase_note(archive: Archive, match_id: str, step: int, index: int, request: Request) -> Stored:
    return _change(archive, match_id, request, lambda view, head: erasing(view, step, index, head))


def _change(
    archive: Archive,
    match_id: str,
    request: Request,
    decide: Callable[[ReplayedMatch, int], list[Event]],
) -> Stored:
    """`decide` is given the writer's view, and the head of the whole stream."""
    return archive.matches.change(
        match_id, request, lambda match: decide(view_for(request, match), match.head)
    )
