"""Tells when two lines can be compared although some cards' text has no script."""

from collections import Counter

from replay.analysis.moments import Moment
from replay.engine.advice import Ranked
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Choice
from replay.rules.pieces import Piece
from schemas.model.cards import Card


def text_at_stake(
    match: ReplayedMatch, moment: Moment, played: Ranked, other: Ranked
) -> Card | None:
    """A card whose text could make one of these lines better than the engine can tell, if any.

    Text cannot matter where both lines use it alike, or where the record shows that it did nothing.
    """
    engine_spec = engine_spec_of(moment.view.game)
    first, rival = played.choice, other.choice
    # Where one card is spent in place of another, what each could have done later counts too.
    is_swap = first and rival and first.verb == rival.verb and isinstance(first.values[0], Card)
    swapped = [*first.cards, *rival.cards] if first and rival and is_swap else []
    if unscripted := next(filter(engine_spec.is_unscripted, swapped), None):
        return unscripted
    lines = [_choices(moment, played), _choices(moment, other)]
    ours, theirs = (Counter(c.key for c in line if engine_spec.text_used(c)) for line in lines)
    differing = (ours - theirs) + (theirs - ours)
    if first and _did_nothing(match, moment):
        differing -= Counter([first.key]) & (ours - theirs)
    choices = (choice for line in lines for choice in line if choice.key in differing)
    return next((card for choice in choices for card in engine_spec.text_used(choice)), None)


def text_played(match: ReplayedMatch, moment: Moment) -> Card | None:
    """The card whose text the played move itself may hang on, if any."""
    if not moment.played or _did_nothing(match, moment):
        return None
    return next(iter(engine_spec_of(moment.view.game).text_used(moment.played)), None)


def _choices(moment: Moment, option: Ranked) -> list[Choice]:
    """The choices of an option's line, but those with a card that was only drawn or guessed."""
    view = moment.view
    known = [*view.sides[moment.seat].known, *(piece.card for piece in view.pieces)]
    line = (option.choice, *(branch.choice for _, branch in option.node.line()))
    return [choice for choice in line if choice and all(card in known for card in choice.cards)]


def _did_nothing(match: ReplayedMatch, moment: Moment) -> bool:
    """Whether a card in play was used, and the record has no effect of any text after it."""
    frame, *later = match.frames[moment.step - 1 :]
    if frame.table.cause or not (frame.values and isinstance(frame.values[0], Piece)):
        return False
    verbs = (each.step.action.verb for each in later)
    following = next((verb for verb in verbs if verb not in ("resolve", "choose", "holds")), "")
    return following not in (*frame.table.spec.adjustments, "ability", "cancel")
