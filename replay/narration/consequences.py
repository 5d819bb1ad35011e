"""What a change to a match would do that its writer may not have meant."""

from collections.abc import Iterator, Sequence

from replay.match.comparing import plays_alike
from replay.match.replayed import ReplayedMatch
from replay.match.surplus import new_surplus
from replay.narration.captions import caption_message, ending_of
from schemas.model import events
from schemas.model.card_changes import card_change, only_adds_to
from schemas.model.cards import Catalogue, card_from
from schemas.model.events import Event
from schemas.wording.messages import Message, say

_STEPS_SHOWN = 3
_SET_UP_EVENTS = {events.DEFINED, events.AMENDED}


def consequences(
    before: ReplayedMatch, after: ReplayedMatch, added: Sequence[Event], known: Catalogue
) -> Iterator[Message]:
    """Yield a warning for each side effect of adding events to a match.

    `before` and `after` are the writer's views. `known` has every card that the writer can already
    name.
    """
    is_definition = all(event.type == events.DEFINED for event in added)
    alters_nothing = is_definition and plays_alike(before, after)
    for event in added:
        if event.type == events.DEFINED and "adopted" not in event.payload:
            card = card_from(known.spec, event.payload["card"])
            for old in (old for old in known.named(card.name, (card.kind,)) if old != card):
                if not (alters_nothing and only_adds_to(old, card)):
                    yield say("will.redefine", card=old.name, change=card_change(old, card))
    if alters_nothing:
        return
    if {event.type for event in added} <= _SET_UP_EVENTS:
        yield from _altered(before, after)
    else:
        yield from new_surplus(before.frames, after.frames)


def _altered(before: ReplayedMatch, after: ReplayedMatch) -> Iterator[Message]:
    versions = zip(
        map(caption_message, before.frames), map(caption_message, after.frames), strict=False
    )
    altered = [
        say("will.alter-step", step=number, old=old, new=new)
        for number, (old, new) in enumerate(versions, 1)
        if old != new
    ]
    yield from altered[:_STEPS_SHOWN]
    if altered[_STEPS_SHOWN:]:
        yield say("will.alter-more", count=len(altered) - _STEPS_SHOWN)
    if before.result != after.result:
        yield say("will.end-otherwise", old=ending_of(before), new=ending_of(after))
