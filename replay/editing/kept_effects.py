"""The offer to keep what was just tapped in for a card as its effect."""

from collections.abc import Mapping
from typing import NamedTuple

from replay.match.card_uses import Use, uses_of
from replay.match.frames import Frame
from replay.match.playthrough import Playthrough
from replay.match.taps import Taps, Written, effects_of, is_adjustment, runs_of_taps
from replay.rules.facts import Moved
from replay.rules.moves import card_of
from replay.rules.pieces import Piece
from schemas import limits
from schemas.model.cards import Card, shipped_cards


class Keepable(NamedTuple):
    """What a card has just been recorded as doing, as the effects that it could be given."""

    card: Card
    effects: Mapping[str, list[Written]]  # For each trigger that may be meant, likeliest first.


def keepable(match: Playthrough) -> Keepable | None:
    """The offer to keep the adjustments with which the match ends, if a card may have made them."""
    if match.result or not match.frames or not is_adjustment(match.frames[-1]):
        return None
    if match.frames[-1].is_unseen:  # Those adjustments only make the table match.
        return None
    taps, cause = runs_of_taps(match.frames)[-1], match.table.cause
    for card in [cause.card] if cause else _cards_acting(match.frames[taps.follows]):
        if card.id in shipped_cards(match.cards.spec).by_id or (card.has_no_effect and not cause):
            continue
        defined = zip(match.record.definitions, match.record.defined, strict=True)
        since = max((n for n, each in defined if each["name"] == card.name), default=0)
        frames = [frame for frame in taps.frames if frame.step.id > since]  # The rest are kept.
        effects: dict[str, list[Written]] = {}
        for use in _likely_uses(match, card, taps) if frames else ():
            written = effects_of(frames, card, use)
            if 0 < len(written) <= limits.SCRIPT_EFFECTS - len(card.script.get(use.when, ())):
                effects.setdefault(use.when, written)
        if effects:
            return Keepable(card, effects)
    return None


def _cards_acting(frame: Frame) -> list[Card]:
    """The cards that a step names or moves."""
    named = [card_of(value) for value in frame.values if isinstance(value, Piece | Card)]
    named += [fact.card for fact in frame.facts if isinstance(fact, Moved)]
    return list({card.id: card for card in named if card}.values())


def _likely_uses(match: Playthrough, card: Card, taps: Taps) -> list[Use]:
    """The uses that the match's last adjustments may stand for, the likeliest first."""
    cause = match.table.cause
    uses = uses_of(match.typed_header, match.cards, match.record.steps, card)
    just_now = [use for use in uses if taps.follows <= use.at < taps.first]
    if not cause:
        return just_now
    coming = [use for use in uses if use.at >= taps.first]
    this_turn = [use for use in uses if use.at < taps.follows and use.turn == match.table.turn]
    return [use for use in (*just_now, *this_turn[::-1], *coming) if use.seat == cause.seat]
