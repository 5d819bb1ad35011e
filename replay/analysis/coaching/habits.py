"""Gathers a seat's mistakes by their cause, and finds the habits that it is shown to be free of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.analysis.coaching.slips import NO_ONE_CAUSE, Omission, Slip, omissions_at, slip_of
from replay.analysis.gaps import unseen_turns
from replay.analysis.moments import Moment
from replay.analysis.verdicts import Finding, Verdict
from replay.engine.network import engine_spec_of
from replay.engine.search import doubt_at
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import HabitRule, Occasion

_LEAST_LOSS = 0.001  # A smaller loss is not looked into.
_MOST_SLIPS = 40  # Each takes a short search, so a very long match has only its worst looked into.
_NOISE = 0.02  # How far the engine errs on one judgement, in an even match.
_LEAST_DOUBT = 0.5
_REPEAT = 0.015  # What each repeat of an oversight weighs, beside the chance that it lost.
_EASY = 1.5  # An oversight is easier to mend than a misjudgement, so it is taught sooner.
_UNPROVED = 0.5  # How much of an omission's likely loss counts.
_LIKELY = 0.08  # The likely loss at which one omission is enough.
_LEAST_WEIGHT = 0.015


class Tendency(NamedTuple):
    """All that a record shows of one habit."""

    kind: str
    slips: Sequence[Slip]
    omissions: Sequence[Omission]

    @property
    def lapses(self) -> list[Slip | Omission]:
        return [*self.slips, *self.omissions]

    @property
    def loss(self) -> float:
        return sum(slip.verdict.loss for slip in self.slips) + sum(e.loss for e in self.omissions)

    @property
    def verdicts(self) -> list[Verdict]:
        """The choices at which it is proved, in order of play."""
        proved = (each.finding for each in self.omissions if each.is_proved)
        found = [*(s.verdict for s in self.slips), *(v for v in proved if isinstance(v, Verdict))]
        return sorted({v.moment.step: v for v in found}.values(), key=lambda v: v.moment.step)

    @property
    def turns(self) -> set[int]:
        """The turns in which it is proved."""
        return {each.moment.view.turn for each in self.verdicts}

    @property
    def weight(self) -> float:
        """What it lost beyond the engine's own error, and more if it recurs or is easy to mend."""
        lost = sum(_as_if_even(slip.verdict) - _error_in(slip) for slip in self.slips)
        lost += sum(_as_if_even(each.graded) for each in self.omissions if each.graded)
        lost += _UNPROVED * sum(each.likely_loss for each in self.omissions)
        repeats = len({each.turn for each in self.lapses}) - 1
        if self.lapses[0].cause.is_oversight:
            lost = _EASY * lost + _REPEAT * repeats
        return lost * (1 + repeats / 4)

    @property
    def is_sound(self) -> bool:
        """Whether there is enough of it to tell the player."""
        is_clear = any(map(_is_clear, self.slips))
        recurs = len({each.turn for each in self.lapses}) > 1
        is_likely = any(each.likely_loss >= _LIKELY for each in self.omissions)
        is_graded = any(verdict.grade for verdict in self.verdicts)
        return is_graded or ((is_clear or recurs or is_likely) and self.weight >= _LEAST_WEIGHT)


def _as_if_even(verdict: Verdict) -> float:
    """A match that is nearly decided has little to lose, but the next one may be close."""
    return verdict.loss / max(doubt_at(verdict.chance - verdict.loss / 2), _LEAST_DOUBT)


def _is_clear(slip: Slip) -> bool:
    """Whether one slip is enough to tell, with no other to bear it out."""
    loss = _as_if_even(slip.verdict) if slip.cause.is_oversight else slip.verdict.loss
    return loss >= _NOISE


def _error_in(slip: Slip) -> float:
    """How much of a loss may be the engine's own error. An oversight is a loss for certain."""
    return 0 if slip.cause.is_oversight else _NOISE / 2


def tendencies_of(match: ReplayedMatch, findings: Sequence[Finding]) -> list[Tendency]:
    """Every cause that shows in one seat's choices, however faintly. The weightiest is first."""
    verdicts = (each for each in findings if isinstance(each, Verdict) and not each.from_hand)
    losing = [each for each in verdicts if each.loss >= _LEAST_LOSS or each.missed_win]
    worst = sorted(losing, key=lambda each: (not each.grade, -each.loss))[:_MOST_SLIPS]
    slips = [slip_of(match, each) for each in sorted(worst, key=lambda each: each.moment.step)]
    slips = [s for s in slips if s.verdict.grade or _as_if_even(s.verdict) >= 2 * _error_in(s)]
    omissions = [found for each in findings for found in omissions_at(match, each)]
    kinds = dict.fromkeys([*(s.kind for s in slips), *(each.cause.kind for each in omissions)])
    tendencies = [
        Tendency(
            kind,
            [slip for slip in slips if slip.kind == kind],
            [each for each in omissions if each.cause.kind == kind],
        )
        for kind in kinds
        if kind != NO_ONE_CAUSE.kind
    ]
    return sorted(tendencies, key=lambda each: -each.weight)


def is_resisted(rule: HabitRule, moment: Moment) -> bool:
    """Whether a choice could have been this habit's lapse, and was not."""
    occasion = Occasion(moment.view, moment.played, moment.options)
    return bool(rule.resisted and rule.resisted(occasion))


def resisted_at(rule: HabitRule, findings: Sequence[Finding]) -> list[Verdict]:
    """The first sound choice of each turn that resisted a habit."""
    found: dict[int, Verdict] = {}
    for each in findings:
        if isinstance(each, Verdict) and each.loss < _NOISE and is_resisted(rule, each.moment):
            found.setdefault(each.moment.view.turn, each)
    return list(found.values())


def avoided_habits(
    match: ReplayedMatch, findings: Sequence[Finding], tendencies: Sequence[Tendency]
) -> Iterator[HabitRule]:
    """The habits that had an occasion and no lapse, in a record that would have shown one."""
    if not findings:
        return
    lapsed = {e.cause.kind for each in tendencies for e in each.lapses}
    seat = findings[0].moment.seat
    own = {table.turn for _, table in match.turn_starts if table.active == seat}
    unjudged = {each.moment.view.turn for each in findings if each.hidden_loss is None}
    if own & (unjudged | unseen_turns(match).keys()):
        return
    with_hand = {each.moment.view.turn for each in findings if each.moment.knows_hand}
    without_hand = own - with_hand - ({match.table.turn} if match.table.result else set())
    for rule in engine_spec_of(match.start.game).coaching.habits:
        resisted = {each.moment.view.turn for each in resisted_at(rule, findings)}
        may_hide = rule.needs_hand and without_hand - resisted
        if resisted and rule.kind not in lapsed and not may_hide:
            yield rule
