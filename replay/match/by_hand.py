"""Which uses of an effect that was added during a match stay as they were recorded.

A card's definition holds for the whole of a match, so such an effect is marked with the last use
that is done already. A mark names a turn, and is true of the steps as they stood when it was made.
After a correction it is worked out again, so that it stays with the same steps.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from replay.games import game_for
from replay.match.card_uses import Use, uses_of
from replay.match.frames import Frame, replay_steps
from replay.match.record import Record, record_of
from replay.match.taps import Taps, effects_of, runs_of_taps
from replay.rules.reducer import set_up
from schemas.model.cards import Card, Catalogue, card_from
from schemas.model.effects import ByHand, Effect
from schemas.model.events import INSERTED, REPLACED, RESTORED, RETRACTED, Event
from schemas.model.header import Header, header_from

_CORRECTIONS = (INSERTED, REPLACED, RESTORED, RETRACTED)


class Course(NamedTuple):
    """One version of a match's steps."""

    header: Header
    cards: Catalogue
    frames: Sequence[Frame]

    def uses(self, card: Card) -> list[Use]:
        return uses_of(self.header, self.cards, [frame.step for frame in self.frames], card)

    def step_of(self, use: Use) -> int:
        """The identity of the step that brought a use, or 0 if that is still to come."""
        return self.frames[use.at].step.id if use.at < len(self.frames) else 0


def marked(match: Course, card: Card) -> Card:
    """A new version of a card, marked so that no use that is accounted for happens again.

    A use is accounted for by what was tapped in for it, or by the table that was seen after a later
    gap. An effect with no such use is left to run from the start.
    """
    old = match.cards.by_id.get(card.id)
    if not old or not card.script or card.was_played_by_hand:
        return card
    runs = runs_of_taps(match.frames)
    gap = max((at for at, frame in enumerate(match.frames) if frame.before.in_gap), default=-1)
    all_uses = match.uses(old) if runs or gap >= 0 else []
    marks: list[ByHand | None] = []
    for when, effects in card.script.items():
        earlier, uses = list(old.script.get(when, ())), [u for u in all_uses if u.when == when]
        for place, effect in enumerate(effects, 1):
            same = next((each for each in earlier if replace(each, by_hand=None) == effect), None)
            if same:
                earlier.remove(same)
                marks.append(same.by_hand and replace(same.by_hand, effect=place))
            else:
                tapped = [use for taps in runs for use in _covered(taps, old, effect, uses)]
                marks.append(_mark(place, tapped + [use for use in uses if use.at <= gap]))
    return _with_marks(match.cards, card, marks)


def defined_cards(events: Sequence[Event], record: Record, pinned: Catalogue) -> list[Card]:
    """The cards that a match defines, with their marks moved as its corrections require."""
    cards = [card_from(pinned.spec, each) for each in record.defined]
    if not any(card.was_played_by_hand for card in cards):
        return cards
    corrections = [event.number for event in events if event.type in _CORRECTIONS]
    versions: dict[int, Course] = {}

    def played_until(head: int, card: Card) -> Course:
        if head not in versions or versions[head].cards.by_id.get(card.id) != card:
            versions[head] = _played([e for e in events if e.number <= head], pinned, card)
        return versions[head]

    for at in {card.id: at for at, card in enumerate(cards)}.values():
        if (card := cards[at]).was_played_by_hand:
            made = _made_at(events, record.definitions[at], card.written)
            if since := [number for number in corrections if number > made]:
                then, now = played_until(since[0] - 1, card), played_until(since[-1], card)
                cards[at] = _with_marks(pinned, card, _moved_marks(card, then, now))
    return cards


def _made_at(events: Sequence[Event], number: int, card: Mapping[str, object]) -> int:
    """The head at which a definition's marks were true. A redo's copy is as old as its original."""
    typed = [e.number for e in events if "typed" in e.payload and e.payload["card"] == card]
    if earlier := [each for each in typed if each <= number]:
        return earlier[-1]
    return next((e.number for e in events if e.number >= number and e.ends_request), number)


def _played(events: Sequence[Event], pinned: Catalogue, card: Card) -> Course:
    record = record_of(events)
    header = header_from(record.opening)
    cards = pinned.plus([*(card_from(pinned.spec, each) for each in record.defined), card])
    start = set_up(game_for(header), header, cards)
    return Course(header, cards, replay_steps(start, record.steps, 0))


def _moved_marks(card: Card, then: Course, now: Course) -> list[ByHand | None]:
    """A use stays done while its step stands, unless all that was tapped in for it has gone."""
    old_uses, new_uses = then.uses(card), now.uses(card)
    old_runs, new_runs = runs_of_taps(then.frames), runs_of_taps(now.frames)
    standing = {frame.step.id for frame in now.frames}
    marks = []
    for effect in (effect for effects in card.script.values() for effect in effects):
        if not (mark := effect.by_hand):
            continue
        was, uses = ([u for u in each if u.when == mark.when] for each in (old_uses, new_uses))
        done = [use for use in was if (use.turn, use.nth) <= (mark.turn, mark.uses)]
        taps_for: dict[int, set[int]] = {}
        for taps in old_runs:
            if (meant := _covered(taps, card, effect, was)) and meant[-1] in done:
                taps_for.setdefault(then.step_of(meant[-1]), set()).update(_steps(taps))
        untapped = {step for step, tapped in taps_for.items() if standing.isdisjoint(tapped)}
        steps = set(map(then.step_of, done)) - untapped - {0}
        still_done = [use for use in uses if now.step_of(use) in steps]
        for taps in new_runs:
            if any(tapped & _steps(taps) for tapped in taps_for.values()):
                still_done += _covered(taps, card, effect, uses)
        marks.append(_mark(mark.effect, still_done))
    return marks


def _steps(taps: Taps) -> set[int]:
    return {frame.step.id for frame in taps.frames}


def _mark(place: int, done: Sequence[Use]) -> ByHand | None:
    last = max(done, key=lambda use: (use.turn, use.nth), default=None)
    return ByHand(last.when, place, last.turn, last.nth) if last else None


def _with_marks(cards: Catalogue, card: Card, marks: Iterable[ByHand | None]) -> Card:
    written = [asdict(mark) for mark in marks if mark]
    return card_from(cards.spec, {**card.written, "by_hand": written}) if written else card.plain


def _covered(taps: Taps, card: Card, effect: Effect, uses: Sequence[Use]) -> list[Use]:
    """The uses of one trigger that are over and done with, if these taps were for the card."""
    table = taps.frames[0].before
    past = [use for use in uses if use.at < taps.first]
    if not table.cause:
        return past if past and past[-1].at >= taps.follows else []
    if table.cause.card.id != card.id:
        return []
    own = [use for use in uses if use.turn == table.turn and use.seat == table.cause.seat]
    # What is done as a turn ends, or for an attack, is often tapped in just before it.
    if own and own[0].at >= taps.first:
        done = effects_of(taps.frames, card, own[0])
        if any(effect.name in each for each in done):
            return [*past, own[0]]
    return past
