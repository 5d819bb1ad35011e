"""Gathers a seat's mistakes by their cause, and finds the habits that it is shown to be free of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.analysis.coaching.mistakes import (
    NO_ONE_CAUSE,
    Mistake,
    Omission,
    mistake_of,
    omissions_at,
)
from replay.analysis.gaps import unseen_turns
from replay.analysis.moments import Moment
from replay.analysis.verdicts import Finding, Verdict
from replay.engine.search import doubt_at
from replay.games import coaching_of
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import HabitRule, Occasion

_LEAST_LOSS = 0.001  # A smaller loss is not looked into.
_NOISE = 0.02  # How far the engine errs on one judgement, in an even match.
_LEAST_DOUBT = 0.5
_REPEAT = 0.015  # What each repeat of an oversight weighs, beside the chance that it lost.
_EASY = 1.5  # An oversight is easier to mend than a misjudgement, so it is taught sooner.
_UNPROVED = 0.5  # How much of an omission's likely loss counts.
_LIKELY = 0.08  # The likely loss at which one omission is enough.
_LEAST_WEIGHT = 0.015


class Habit(NamedTuple):
    """All that a record shows of one habit."""

    kind: str
    mistakes: Sequence[Mistake]
    omissions: Sequence[Omission]
    missed_wins: Sequence[Mistake] = ()  # Those that it caused. They weigh as a habit of their own.

    @property
    def cases(self) -> list[Mistake | Omission]:
        return [*self.mistakes, *self.omissions]

    @property
    def loss(self) -> float:
        return sum(mistake.verdict.loss for mistake in self.mistakes) + sum(
            e.loss for e in self.omissions
        )

    @property
    def verdicts(self) -> list[Verdict]:
        """The judged choices at which the habit is proved, in order of play."""
        proved = (each.finding for each in self.omissions if each.is_proved)
        found = [
            *(s.verdict for s in (*self.mistakes, *self.missed_wins)),
            *(v for v in proved if isinstance(v, Verdict)),
        ]
        return sorted({v.moment.step: v for v in found}.values(), key=lambda v: v.moment.step)

    @property
    def moments(self) -> list[Moment]:
        """Every choice at which it is proved, even one that could not be judged otherwise."""
        proved = (each.finding for each in self.omissions if each.is_proved)
        by_step = {each.moment.step: each.moment for each in (*self.verdicts, *proved)}
        return [by_step[step] for step in sorted(by_step)]

    @property
    def turns(self) -> set[int]:
        """The turns in which the habit is proved."""
        return {each.view.turn for each in self.moments}

    @property
    def weight(self) -> float:
        """How much it deserves a lesson: its loss, and more if it recurs or is easy to mend."""
        if not self.cases:
            return 0.0
        lost = sum(_as_if_even(mistake.verdict) - _error_in(mistake) for mistake in self.mistakes)
        lost += sum(_as_if_even(each.graded) for each in self.omissions if each.graded)
        lost += _UNPROVED * sum(each.likely_loss for each in self.omissions)
        repeats = len({each.turn for each in self.cases}) - 1
        if self.cases[0].cause.is_oversight:
            lost = _EASY * lost + _REPEAT * repeats
        return lost * (1 + repeats / 4)

    @property
    def is_sound(self) -> bool:
        """Whether the record shows enough of this habit to tell the player of it."""
        is_clear = any(map(_is_clear, self.mistakes))
        recurs = len({each.turn for each in self.cases}) > 1
        is_likely = any(each.is_punished or each.likely_loss >= _LIKELY for each in self.omissions)
        is_graded = any(each.grade for each in self._replace(missed_wins=()).verdicts)
        return is_graded or ((is_clear or recurs or is_likely) and self.weight >= _LEAST_WEIGHT)


def _as_if_even(verdict: Verdict) -> float:
    """A loss scaled up to an even match, since one that is nearly decided has little to lose."""
    return verdict.loss / max(doubt_at(verdict.chance - verdict.loss / 2), _LEAST_DOUBT)


def _is_clear(mistake: Mistake) -> bool:
    """Whether one mistake is enough to tell, with no other to bear it out."""
    loss = _as_if_even(mistake.verdict) if mistake.cause.is_oversight else mistake.verdict.loss
    return loss >= _NOISE


def _error_in(mistake: Mistake) -> float:
    """How much of a loss may be the engine's own error. An oversight is a loss for certain."""
    return 0 if mistake.cause.is_oversight else _NOISE / 2


def _may_teach(match: ReplayedMatch, finding: Finding) -> bool:
    """Whether to look for a habit in a choice. An opening hand or a winning turn needs a grade."""
    moment, result = finding.moment, match.result
    has_won = result and result.winner == moment.seat
    is_winning_turn = has_won and moment.view.turn == match.frames[-1].before.turn
    is_graded = isinstance(finding, Verdict) and finding.grade
    return bool(is_graded or (moment.view.turn and not is_winning_turn))


def habits_of(match: ReplayedMatch, findings: Sequence[Finding]) -> list[Habit]:
    """Every cause that shows in one seat's choices, however faintly. The weightiest is first."""
    findings = [each for each in findings if _may_teach(match, each)]
    verdicts = (each for each in findings if isinstance(each, Verdict) and not each.from_hand)
    mistakes = [mistake_of(match, e) for e in verdicts if e.loss >= _LEAST_LOSS or e.missed_win]
    mistakes = [
        s for s in mistakes if s.verdict.grade or _as_if_even(s.verdict) >= 2 * _error_in(s)
    ]
    omissions = [found for each in findings for found in omissions_at(match, each)]
    kinds = dict.fromkeys([*(s.kind for s in mistakes), *(each.cause.kind for each in omissions)])
    missed = [each for each in mistakes if each.verdict.missed_win]
    kinds |= dict.fromkeys(each.cause.kind for each in missed if each.cause.is_oversight)
    habits = [
        Habit(
            kind,
            [mistake for mistake in mistakes if mistake.kind == kind],
            [each for each in omissions if each.cause.kind == kind],
            [found for each in missed if (found := _as_caused_by(kind, each))],
        )
        for kind in kinds
        if kind != NO_ONE_CAUSE
    ]
    return sorted(habits, key=lambda each: -each.weight)


def _as_caused_by(kind: str, mistake: Mistake) -> Mistake | None:
    """The same mistake as a case of this habit, if its two lines show the habit."""
    for rule in coaching_of(mistake.comparison.view.game).habits:
        if rule.kind == kind and (blanks := rule.found_in(mistake.comparison)) is not None:
            return mistake._replace(cause=rule, blanks=blanks)
    return None


def is_resisted(rule: HabitRule, moment: Moment) -> bool:
    """Whether a choice could have been a mistake of this habit, and was not."""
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
    match: ReplayedMatch, findings: Sequence[Finding], habits: Sequence[Habit]
) -> Iterator[HabitRule]:
    """The habits that had an occasion and never happened, in a record that would have shown one."""
    if not findings:
        return
    happened = {e.cause.kind for each in habits for e in (*each.cases, *each.missed_wins)}
    seat = findings[0].moment.seat
    own = {table.turn for _, table in match.turn_starts if table.active == seat}
    unjudged = {each.moment.view.turn for each in findings if each.hidden_loss is None}
    if own & (unjudged | unseen_turns(match).keys()):
        return
    with_hand = {each.moment.view.turn for each in findings if each.moment.knows_hand}
    without_hand = own - with_hand - ({match.table.turn} if match.table.result else set())
    for rule in coaching_of(match.start.game).habits:
        resisted = {each.moment.view.turn for each in resisted_at(rule, findings)}
        may_hide = rule.needs_hand and without_hand - resisted
        if resisted and rule.kind not in happened and not may_hide:
            yield rule
