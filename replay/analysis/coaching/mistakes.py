"""Finds the cause of a mistake, from what only one of its two lines does."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.analysis.coaching.lines import comparison_of, real_line, real_reply
from replay.analysis.verdicts import ABOUT_AS_GOOD, Finding, Verdict
from replay.games import coaching_of
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import Blanks, Comparison, HabitRule
from schemas.wording.messages import say

MISSED_WIN, NO_ONE_CAUSE = "missed-win", "other-choice"
_OTHER_CHOICE = HabitRule(NO_ONE_CAUSE, lambda comparison: {}, (), needs_whole_line=False)
_OPENING_HAND = HabitRule("opening-hand", lambda comparison: {}, (), needs_whole_line=False)


def _asked_by(comparison: Comparison) -> Blanks:
    task = comparison.view.question
    return {"source": task.card.name if task and task.card else say("move.any")}


_WRONG_PICK = HabitRule("wrong-pick", _asked_by, (), needs_whole_line=False)


class Mistake(NamedTuple):
    """A choice that lost some chance to win, and its cause."""

    verdict: Verdict
    comparison: Comparison
    cause: HabitRule
    blanks: Blanks

    @property
    def kind(self) -> str:
        """The kind of its cause, except that a missed win is a kind of its own."""
        return MISSED_WIN if self.verdict.missed_win else self.cause.kind

    @property
    def turn(self) -> int:
        return self.comparison.view.turn


class Omission(NamedTuple):
    """Something left undone for which there is no better line to show.

    Either it needed a card that the record does not name, or its loss is too small to measure.
    Or it is a risk that the enemy punished, which a card in the unknown hand may have justified.
    """

    finding: Finding
    cause: HabitRule
    blanks: Blanks
    is_punished: bool = False

    @property
    def turn(self) -> int:
        return self.finding.moment.view.turn

    @property
    def graded(self) -> Verdict | None:
        """The choice's verdict, if the omission was a mistake with every likely hand."""
        finding = self.finding
        if isinstance(finding, Verdict) and finding.from_hand and self.cause.from_hand:
            return finding
        return None

    @property
    def loss(self) -> float:
        return self.graded.loss if self.graded else 0.0

    @property
    def likely_loss(self) -> float:
        """The chance to win that it probably gave up, beyond the proved `loss`."""
        return (self.finding.hidden_loss or 0.0) if self.hangs_on_hand else 0.0

    @property
    def is_proved(self) -> bool:
        return bool(self.graded) or not self.hangs_on_hand

    @property
    def hangs_on_hand(self) -> bool:
        return self.cause.needs_hand or self.is_punished


def mistake_of(match: ReplayedMatch, verdict: Verdict) -> Mistake:
    at = comparison_of(match, verdict)
    rules = [*coaching_of(at.view.game).habits, _OTHER_CHOICE]
    if at.view.question or not at.view.turn:
        rules = [_WRONG_PICK if at.view.turn else _OPENING_HAND]
    found = ((rule, rule.found_in(at)) for rule in rules)
    return next(Mistake(verdict, at, rule, blanks) for rule, blanks in found if blanks is not None)


def unplayed_card(match: ReplayedMatch, verdict: Verdict) -> Omission:
    """The omission in a verdict whose better move is some card from the hand."""
    view, seat = verdict.moment.view, verdict.moment.seat
    is_whole = real_line(match, verdict.moment).is_whole
    rules = coaching_of(view.game).habits if is_whole else ()
    rule = next((each for each in rules if each.from_hand == verdict.from_hand), _OTHER_CHOICE)
    side = view.sides[seat]
    blanks = {"hand": side.hand, "pile": len(side.pile), **view.game.gauges(view, seat)}
    return Omission(verdict, rule, blanks)


def omissions_at(match: ReplayedMatch, finding: Finding) -> list[Omission]:
    """What the real line from a choice leaves undone, with at most one thing that needs a card."""
    moment, view = finding.moment, finding.moment.view
    is_free = view.turn and view.active == moment.seat and not (view.fight or view.question)
    found = []
    if is_free and not moment.obstacle and (played := real_line(match, moment)).is_whole:
        for rule in coaching_of(view.game).habits:
            if rule.omitted and (blanks := rule.omitted(view, played)) is not None:
                found.append(Omission(finding, rule, blanks))
    by_hand = [each for each in found if each.cause.needs_hand and each.likely_loss][:1]
    sure = [each for each in found if not each.cause.needs_hand]  # Whatever the hand was.
    if isinstance(finding, Verdict) and finding.from_hand:
        return [unplayed_card(match, finding), *sure]
    return [*(by_hand or _punished(match, finding)), *sure]


def _punished(match: ReplayedMatch, finding: Finding) -> Iterator[Omission]:
    """A risk that was punished. Sound players take some, so it must have been a likely loss too."""
    moment, hidden = finding.moment, finding.hidden_loss or 0.0
    likely = hidden + (finding.loss if isinstance(finding, Verdict) else 0.0)
    if moment.knows_hand or moment.obstacle or not moment.played or likely < ABOUT_AS_GOOD:
        return
    reply = real_reply(match, moment)
    for rule in coaching_of(moment.view.game).habits:
        if rule.punished and (blanks := rule.punished(moment.view, moment.played, reply)):
            yield Omission(finding, rule, blanks, is_punished=True)
