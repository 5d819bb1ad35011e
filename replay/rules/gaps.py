"""Gaps in the record: from a `missed` step until the next turn begins, play was not seen."""

from collections.abc import Mapping

from replay.rules.answers import wording_of
from replay.rules.facts import Missed
from replay.rules.game import Resolution, Rule, Table, When, rule
from schemas.wording.refusals import Refusal

# These report what the scorer knows for a fact, so they are no guess even inside a gap.
_NEVER_GUESSED = ("missed", "holds", "concede")


def is_guess(table: Table, verb: str) -> bool:
    """Whether a step with this verb, taken on this table, stands for something nobody saw."""
    return table.in_gap and verb not in _NEVER_GUESSED


def _check_missed(table: Table, seat: str) -> tuple[()]:
    if not table.turn:
        raise Refusal("not-started", first=table.active)
    if seat == table.active:
        return ()
    if (task := table.question) and not table.in_gap:
        raise Refusal("question-open", seat=task.seat, question=wording_of(table, task))
    raise Refusal("not-your-turn", seat=seat, active=table.active, turn=table.turn)


def _missed(resolution: Resolution, seat: str) -> None:
    table = resolution.table
    if not table.in_gap:
        table.sides[seat].known = ()  # Any of those cards may leave the hand unseen.
    table.in_gap, table.cause = True, None
    resolution.tell(Missed(seat))


GAP_VERBS: Mapping[str, Rule] = {
    "missed": rule(When.ALWAYS, _missed, _check_missed, offered=False),
}
