"""What a change to a match would do that its writer may not have meant."""

from collections.abc import Iterator, Sequence

from replay.match.rebinding import are_too_many
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import caption_message, ending_of
from replay.rules.facts import Moved
from replay.rules.picking import HIDDEN
from schemas.model import events
from schemas.model.card_changes import card_change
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
    for event in added:
        if event.type == events.DEFINED and "adopted" not in event.payload:
            card = card_from(known.spec, event.payload["card"])
            for old in (old for old in known.named(card.name, (card.kind,)) if old != card):
                yield say("will.redefine", card=old.name, change=card_change(old, card))
    if {event.type for event in added} <= _SET_UP_EVENTS:
        yield from _altered(before, after)
    elif added[-1].type == events.ACTED:
        yield from _surplus(after, added[0].number)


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


def _surplus(match: ReplayedMatch, since: int) -> Iterator[Message]:
    """Warn of more face-up copies of a card than a deck may hold.

    With no deck list the rules let any card come up, so this is never a breach.
    """
    facts = (fact for frame in match.frames if frame.step.id >= since for fact in frame.facts)
    for fact in facts:
        if (
            isinstance(fact, Moved)
            and fact.card
            and fact.source in HIDDEN
            and fact.to not in HIDDEN
        ):
            side = match.table.sides[fact.seat]
            copies = [*side.pile, *(piece.card for piece in side.play)].count(fact.card)
            if side.listed is None and copies > 1 and are_too_many(match.table, fact.card, copies):
                yield say("will.surplus", seat=fact.seat, card=fact.card.name, copies=copies)
