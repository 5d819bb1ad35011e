"""The commands that record a match as it is played."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from recorder.curating.own_cards import cards_for_starter
from recorder.recording import closed_lists, guard, seats
from recorder.recording.closed_hands import with_hands_closed
from recorder.recording.guard import view_for
from recorder.recording.pasted_codes import store_code
from recorder.recording.series import warn_of_reopening
from recorder.recording.typed_names import name_known_players, with_known_players
from recorder.storage.events import Request, StaleWrite, Stored
from recorder.store import Store
from replay.editing.additions import adoptions, events_for, read_addition, with_newcomers
from replay.editing.corrections import Change, correction, erasing, noting, redoing, undoing
from replay.editing.reversal import edits_by, reversal
from replay.editing.transcribe import transcribe
from replay.match.replayed import ReplayedMatch
from replay.match.surplus import surplus_in_hands
from replay.narration.consequences import consequences
from replay.narration.history import edit_in_words
from schemas.games.spec import SEATS
from schemas.model.cards import Catalogue
from schemas.model.events import (
    ACTED,
    AMENDED,
    CONFIRMED,
    NOTED,
    RETRACTED,
    REVERSED,
    Event,
    author_for,
)
from schemas.notation.action_lines import Line
from schemas.notation.sheets import Sheet, read_sheet
from schemas.notation.video_times import to_a_tenth
from schemas.text.spelling import narrow
from schemas.text.typed import trim
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_Decide = Callable[[ReplayedMatch, int], list[Event]]  # Given the writer's view, and the head.


def create_match(store: Store, text: str, request: Request) -> tuple[str, Stored]:
    """Each new key makes a new match, unless the text is a replay code that is stored already.

    The match keeps the sheet's id, if that is free.
    """

    def write() -> Stored:
        sheet = read_sheet(text)
        if sheet.replay_code is not None:
            return store_code(store, sheet, request)
        wanted = sheet.values.get("id", "")
        is_free = wanted and not store.matches.has(wanted)
        if sheet.is_linked and not is_free:
            raise Refusal("link.stored-already")
        return start_match(store, sheet, wanted if is_free else secrets.token_hex(8), request)

    stored = store.log.write_once(request, write)
    return store.matches.id_of(stored), stored


def start_match(store: Store, sheet: Sheet, match_id: str, request: Request) -> Stored:
    """Store a sheet as a new match of this writer's. The caller holds the write lock."""
    name_known_players(store, sheet, request)
    transcript = transcribe(sheet, cards_for_starter(store, sheet.spec, request), match_id)
    if not sheet.is_linked:  # A link's card lines say how that match was played.
        request.warn(problem.message for problem in transcript.losses)
        request.warn(surplus_in_hands(transcript.match.frames))
    match = transcript.match.named_by(store.players.player_names())
    if request.player:
        seats.check_starting(match, request.player)
        seats.check_names(store, match, SEATS)
    marked = closed_lists.with_marks(store, match, match.events, request, sheet.is_linked)
    stored = store.matches.add(ReplayedMatch(marked, match.pinned, match), request)
    return with_hands_closed(store, match_id, stored) if sheet.is_linked else stored


def record(
    store: Store,
    match_id: str,
    line: Line | str,
    request: Request,
    joined: bool = False,
    at: float | None = None,
) -> Stored:
    """Append one line to a match.

    `joined` says that the same tap stored this writer's last change, so one undo takes both. `at`
    is an action's time in a video, in seconds; a line of another kind has none.
    """

    def decide(view: ReplayedMatch, head: int) -> list[Event]:
        addition = read_addition(view, line) if isinstance(line, str) else line
        if at is not None and isinstance(addition, Line):
            addition = addition._replace(at=to_a_tenth(at))
        # A card that the match has not pinned is first defined in it, from today's catalogue.
        adopted = adoptions(view, partial(_nameable_cards, store, match_id), [addition], head)
        added = [*adopted, *events_for(view.extended(adopted), addition, head + len(adopted))]
        if joined and added[-1].type == ACTED:
            added[-1] = replace(added[-1], payload={**added[-1].payload, "joined": True})
        return added

    if isinstance(line, str) and narrow(trim(line)[:1]).startswith("#"):
        return _annotate(store, match_id, request, decide)
    return change_on_own_view(store, match_id, request, decide)


def _nameable_cards(store: Store, match_id: str) -> Catalogue:
    """The catalogue, and the match's own cards. Whoever sees a secret one played can name it."""
    own = store.matches.get(match_id).cards
    return with_newcomers(store.catalogue(own.spec), own)


def _correction(
    store: Store, view: ReplayedMatch, changes: Sequence[Change], head: int, request: Request
) -> list[Event]:
    changes = with_known_players(store, view, changes, request)
    return correction(view, changes, store.catalogue(view.cards.spec), head)


def correct(store: Store, match_id: str, changes: Sequence[Change], request: Request) -> Stored:
    return change_on_own_view(
        store,
        match_id,
        request,
        lambda view, head: _correction(store, view, changes, head, request),
    )


def preview(
    store: Store, match_id: str, changes: Sequence[Change], request: Request
) -> tuple[ReplayedMatch, ReplayedMatch]:
    """The writer's view as it is, and as these changes would leave it."""
    match = store.matches.get(match_id)
    request.expect(match.head)
    view = view_for(request, match)
    return view, view.extended(_correction(store, view, changes, match.head, request))


def undo(store: Store, match_id: str, request: Request) -> Stored:
    """The reported result or the last line, whoever entered it."""
    return change_on_own_view(store, match_id, request, undoing)


def redo(store: Store, match_id: str, request: Request) -> Stored:
    return change_on_own_view(store, match_id, request, redoing)


def reverse(
    store: Store, match_id: str, request: Request, forwards: bool
) -> tuple[Message, Stored]:
    """Undo this writer's last change, or with `forwards` their last undo. Gives what it was."""

    def decide(match: ReplayedMatch) -> list[Event]:
        done, undone = edits_by(match.events, request.author)
        if not (found := reversal(match, undone if forwards else done)):
            raise Refusal("nothing-to-redo" if forwards else "nothing-of-yours")
        later = view_for(request, match).events
        later = tuple(e for e in later if e.number > found.edit.events[-1].number)
        is_others = _by_others(store, match, request)
        if any("verb" in event.payload and is_others(event.number) for event in later):
            request.warn([say("will.undo-earlier", what=edit_in_words(match, found.edit))])
        elif is_others(found.edit.events[-1].number) and not _takes_steps(found.events):
            request.warn([say("will.undo-other-device", what=edit_in_words(match, found.edit))])
        return found.events

    stored = _guarded(store, match_id, request, decide)
    match = store.matches.get(match_id)
    done, undone = edits_by(match.events[: stored.head], request.author)
    return edit_in_words(match, done[-1] if forwards else undone[-1]), stored


def _takes_steps(added: Sequence[Event]) -> bool:
    """Whether these events retract steps, which the guard warns about itself."""
    return any(event.type == RETRACTED for event in added)


def _by_others(store: Store, match: ReplayedMatch, request: Request) -> Callable[[int], bool]:
    """Tells whether an event came from another writer, or from another of this one's devices."""

    def is_others(number: int) -> bool:
        if match.events[number - 1].author != request.author:
            return True
        device = store.matches.device_of(match.header.id, number)
        is_imported = not device and not any(e.ends_request for e in match.events[: number - 1])
        return device != request.device and not is_imported

    return is_others


def set_void(store: Store, match_id: str, void: bool, request: Request) -> Stored:
    def decide(match: ReplayedMatch) -> list[Event]:
        guard.check_unchanged(match, request)
        return [Event(match.head + 1, AMENDED, {"void": void})]

    return _guarded(store, match_id, request._replace(head=None), decide)


def confirm(store: Store, match_id: str, request: Request) -> Stored:
    """Confirm the match as it stood at the request's head."""

    def decide(match: ReplayedMatch) -> list[Event]:
        if match.awaited or not match.result:  # "It counts already" says more than "stale".
            guard.check_unchanged(match, request)
        seats.check_confirming(match, request)
        return [Event(match.head + 1, CONFIRMED, {})]

    return store.matches.change(match_id, request._replace(head=None), decide)


def add_note(store: Store, match_id: str, step: int, text: str, request: Request) -> Stored:
    return _annotate(store, match_id, request, lambda view, head: noting(view, step, text, head))


def erase_note(store: Store, match_id: str, step: int, index: int, request: Request) -> Stored:
    return _annotate(store, match_id, request, lambda view, head: erasing(view, step, index, head))


def _annotate(store: Store, match_id: str, request: Request, decide: _Decide) -> Stored:
    """Notes cannot conflict, so they go by the match as the writer saw it, however it has moved on.

    Only one on a step that has since gone is refused, since nobody would ever see it.
    """

    def on_what_was_seen(match: ReplayedMatch) -> list[Event]:
        seen = match.head if request.head is None else request.head
        if not 1 <= seen <= match.head:
            request.expect(match.head)
        added = decide(match.seen_at(match.audience_for(request.author), seen), match.head)
        steps = {0, *(step.id for step in view_for(request, match).record.steps)}
        if any(e.type == NOTED and e.payload.get("step", 0) not in steps for e in added):
            raise StaleWrite("stale-head", sent=seen, head=match.head)
        return added

    return _guarded(store, match_id, _as_owners(store, match_id, request), on_what_was_seen)


def _as_owners(store: Store, match_id: str, request: Request) -> Request:
    """An owner notes as the player that they are, since a league shows an organiser's notes."""
    owner = store.owner.read() if store.is_private else None
    is_seated = owner and store.matches.get(match_id).seat_of(owner.player_id)
    author = author_for(owner.player_id) if owner and is_seated else request.author
    return request._replace(head=None, author=author)


def change_on_own_view(store: Store, match_id: str, request: Request, decide: _Decide) -> Stored:
    """Store what `decide` makes of the writer's own view, once it has passed every guard."""

    def on_own_view(match: ReplayedMatch) -> Sequence[Event]:
        store.pairings.check_recording(match, request)
        added = decide(view_for(request, match), match.head)
        if any(event.type == AMENDED for event in added):
            return closed_lists.with_marks(store, match.extended(added), added, request)
        return added

    return _guarded(store, match_id, request, on_own_view)


def _guarded(
    store: Store,
    match_id: str,
    request: Request,
    decide: Callable[[ReplayedMatch], Sequence[Event]],
) -> Stored:
    def check(before: ReplayedMatch, after: ReplayedMatch) -> None:
        guard.check(before, after, request, _by_others(store, before, request))
        seats.check(store, before, after, request)
        warn_of_reopening(store, before, after, request)
        added = after.events[before.head :]
        if request.consent and all(event.type != REVERSED for event in added):
            seen = view_for(request, before)
            known = with_newcomers(seen.cards, store.catalogue(seen.cards.spec))
            # Not the view after: a change that ends the match would open its secrets to this.
            request.warn(
                consequences(seen, after if seen is before else seen.extended(added), added, known)
            )

    def decide_and_mark(match: ReplayedMatch) -> Sequence[Event]:
        return guard.with_exposure(match, decide(match), request)

    return store.matches.change(match_id, request, decide_and_mark, check)
