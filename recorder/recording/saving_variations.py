"""The commands that save a variation of a match. None of them changes the match."""

import secrets

from recorder.archive import Archive
from recorder.storage.events import NotFound, Request, StaleWrite, Stored
from replay.study.lines import TriedLine
from replay.study.marks import place_of
from schemas import limits
from schemas.model.variations import Variation
from schemas.wording.refusals import Refusal


def save_variation(archive: Archive, asked: Variation, request: Request) -> tuple[str, Stored]:
    """A new one if it has no id. Its step is a number, in the match as it was at `request.head`."""

    def write() -> Stored:
        match = archive.matches.get(asked.match)
        seen = match.head if request.head is None else request.head
        if not 1 <= seen <= match.head:
            request.expect(match.head)
        view = match.seen_at(match.audience_for(request.author), seen)
        if not 0 <= asked.step <= len(view.frames):
            raise Refusal("no-such-step", step=asked.step, steps=len(view.frames))
        if not (asked.lines or asked.note):
            raise Refusal("empty-note")
        if asked.id:
            if (latest := _own(archive, asked, request)).version != asked.version:
                raise StaleWrite("variation-changed")
        else:
            check_room(archive, asked.match, request.author)
            shared_id = archive.variations.shared_id(asked.match)
            latest = asked._replace(id=secrets.token_hex(8), match=shared_id, version=0)
        identity = view.frames[asked.step - 1].step.id if asked.step else 0
        place = place_of(match, identity)
        variation = latest._replace(
            step=place.step,
            head=place.head,
            mark=place.mark,
            lines=TriedLine(view, asked.step, asked.lines).lines() if asked.lines else (),
            title=asked.title,
            note=asked.note,
        )
        return archive.variations.put(variation, request)

    stored = archive.log.once(request, write)
    return archive.variations.latest(stored.stream).id, stored


def set_variation_void(archive: Archive, asked: Variation, request: Request) -> Stored:
    def write() -> Stored:
        latest = _own(archive, asked, request)
        if latest.void and not asked.void:
            check_room(archive, asked.match, latest.author)
        return archive.variations.put(latest._replace(void=asked.void), request)

    return archive.log.once(request, write)


def may_change(archive: Archive, variation: Variation, player: str, request: Request) -> bool:
    """`player` is signed in, perhaps in a browser that writes as the organiser."""
    if variation.owner:
        person = archive.players.register().person
        return person(variation.owner) == person(player)
    return request.is_organisers or variation.author == request.author


def _own(archive: Archive, asked: Variation, request: Request) -> Variation:
    latest = archive.variations.get(asked.match, asked.id)
    if not may_change(archive, latest, asked.owner, request):
        raise NotFound("no-such-variation", id=asked.id)
    return latest


def check_room(archive: Archive, match_id: str, author: str) -> None:
    """Refuse one more variation if the author is at the limit. Those put away do not count."""
    saved = archive.variations.of_match(match_id)
    if sum(each.author == author and not each.void for each in saved) >= limits.VARIATIONS:
        raise Refusal("too-many-variations", limit=limits.VARIATIONS)
