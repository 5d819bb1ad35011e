"""Finds the cause of each mistake, and the habits that a record shows a seat to be free of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.analysis.coaching.lines import comparison_of
from replay.analysis.verdicts import Verdict
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import Comparison, HabitRule, Lapse, Occasion

MISSED_WIN = "missed-win"


_OPENING_HAND = HabitRule("opening-hand", lambda comparison: {}, ())
_WRONG_PICK = HabitRule("wrong-pick", lambda comparison: {}, ())
NO_ONE_CAUSE = HabitRule("other-choice", lambda comparison: {}, ())


class Slip(NamedTuple):
    """A choice that lost some chance to win, and its cause."""

    verdict: Verdict
    comparison: Comparison
    cause: HabitRule
    lapse: Lapse

    @property
    def kind(self) -> str:
        """A missed win is a kind of its own, whatever led to it."""
        return MISSED_WIN if self.verdict.missed_win else self.cause.kind

    @property
    def turn(self) -> int:
        return self.comparison.view.turn


def slip_of(match: ReplayedMatch, verdict: Verdict) -> Slip:
    at = comparison_of(match, verdict)
    rules = [*engine_spec_of(at.view.game).coaching.habits, NO_ONE_CAUSE]
    if at.view.question or not at.view.turn:
        rules = [_WRONG_PICK if at.view.turn else _OPENING_HAND]
    lapses = ((rule, rule.lapse(at)) for rule in rules)
    return next(Slip(verdict, at, rule, lapse) for rule, lapse in lapses if lapse is not None)


def resisted_at(rule: HabitRule, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The first choice of each turn that could have been this habit's lapse, and was not."""
    found: dict[int, Verdict] = {}
    for verdict in verdicts:
        moment = verdict.moment
        occasion = Occasion(moment.view, moment.played, moment.options)
        if rule.resisted and not verdict.grade and rule.resisted(occasion):
            found.setdefault(moment.view.turn, verdict)
    return list(found.values())


def avoided_habits(
    match: ReplayedMatch, verdicts: Sequence[Verdict], slips: Sequence[Slip]
) -> Iterator[HabitRule]:
    """The habits that had an occasion and no lapse, in a record that would have shown one."""
    if not verdicts:
        return
    seat, lapsed = verdicts[0].moment.seat, {slip.cause.kind for slip in slips}
    turns = {table.turn for _, table in match.turn_starts if table.active == seat}
    turns -= {match.table.turn}  # The match may have ended before the seat had its say.
    with_hand = {each.moment.view.turn for each in verdicts if each.moment.knows_hand}
    for rule in engine_spec_of(match.start.game).coaching.habits:
        resisted = {each.moment.view.turn for each in resisted_at(rule, verdicts)}
        may_hide = rule.needs_hand and turns - with_hand - resisted
        if resisted and rule.kind not in lapsed and not may_hide:
            yield rule
