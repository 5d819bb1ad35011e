"""The commands that save a variation of a match. None of them changes the match."""

import secrets

from recorder.storage.events import NotFound, Request, StaleWrite, Stored
from recorder.store import Store
from replay.study.lines import TriedLine
from replay.study.marks import place_of
from schemas import limits
from schemas.model.variations import Variation
from schemas.wording.refusals import Refusal


def save_variation(store: Store, asked: Variation, request: Request) -> tuple[str, Stored]:
    """A new one if it has no id. Its step is a number, in the match as it was at `request.head`."""

    def write() -> Stored:
        match = store.matches.get(asked.match)
        seen = match.head if request.head is None else request.head
        if not 1 <= seen <= match.head:
            request.expect(match.head)
        view = match.seen_at(match.audience_for(request.author), seen)
        if not 0 <= asked.step <= len(view.frames):
            raise Refusal("no-such-step", step=asked.step, steps=len(view.frames))
        if not (asked.lines or asked.note):
            raise Refusal("empty-note")
        if asked.id:
            if (latest := _own(store, asked, request)).version != asked.version:
                raise StaleWrite("variation-changed")
        else:
            check_room(store, asked.match, request.author)
            shared_id = store.variations.shared_id(asked.match)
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
        return store.variations.put(variation, request)

    stored = store.log.write_once(request, write)
    return store.variations.latest(stored.stream).id, stored


def set_variation_void(store: Store, asked: Variation, request: Request) -> Stored:
    def write() -> Stored:
        latest = _own(store, asked, request)
        if latest.void and not asked.void:
            check_room(store, asked.match, latest.author)
        return store.variations.put(latest._replace(void=asked.void), request)

    return store.log.write_once(request, write)


def may_change(store: Store, variation: Variation, player: str, request: Request) -> bool:
    """`player` is signed in, perhaps in a browser that writes as the organiser."""
    if variation.owner:
        person = store.players.player_names().person
        return person(variation.owner) == person(player)
    return request.is_organisers or variation.author == request.author


def _own(store: Store, asked: Variation, request: Request) -> Variation:
    latest = store.variations.get(asked.match, asked.id)
    if not may_change(store, latest, asked.owner, request):
        raise NotFound("no-such-variation", id=asked.id)
    return latest


def check_room(store: Store, match_id: str, author: str) -> None:
    """Refuse one more variation if the author is at the limit. Those put away do not count."""
    saved = store.variations.of_match(match_id)
    if sum(each.author == author and not each.void for each in saved) >= limits.VARIATIONS:
        raise Refusal("too-many-variations", limit=limits.VARIATIONS)
