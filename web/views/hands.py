"""What the recorder needs to name the cards of a hand: what is known, and where a line would go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypedDict

from replay.analysis.hindsight import hands_of, is_worth_counting
from replay.analysis.hindsight_moves import HandMove, moves_in
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Table
from replay.rules.lawful import forced_step
from replay.rules.naming import as_typed
from schemas.model.events import REPORTED
from schemas.notation.action_lines import write_action


class LastHandJson(TypedDict):
    """How to name the cards still held. No step may follow a result, so theirs goes before it."""

    before: int  # The step before which the `holds` goes.
    known: list[str]  # The cards known to be held there.
    drawnAfter: int  # The cards drawn after that place, which cannot be named there.
    isAnswered: bool  # Whether any have been named since the result.


class HandJson(TypedDict):
    """One seat's hand, as its writer knows it."""

    known: list[str]  # Named or deduced.
    unnamed: int
    drawn: int  # How many of the unnamed cards came with the latest draw.
    coming: int  # The cards that forced steps are about to draw.
    leadUp: list[str]  # Those steps' lines.
    listed: Mapping[str, int] | None
    last: LastHandJson | None  # Once a match that was played has a result.


def hand_json(match: ReplayedMatch, seat: str, ahead: Sequence[Table]) -> HandJson:
    """`ahead` is the present table, and the table after each forced step that follows it."""
    side, end = match.table.sides[seat], len(match.frames)
    known = _known(match, seat, end)
    sizes = [table.sides[seat].hand for table in ahead] or [side.hand]
    lead_up = ((table, forced_step(table)) for table in ahead[: sizes.index(max(sizes))])
    last = _last_hand(match, seat)
    if last:
        unnamed = _table_after(match, last["before"] - 1).sides[seat].hand - len(last["known"])
    else:
        unnamed = 0 if match.result else side.hand - len(known)
    return {
        "known": known,
        "unnamed": unnamed,
        "drawn": min(_drawn(match, seat), unnamed),
        "coming": max(sizes) - side.hand,
        "leadUp": [write_action(t.spec, as_typed(t, action)) for t, action in lead_up if action],
        "listed": side.listed,
        "last": last,
    }


def _table_after(match: ReplayedMatch, step: int) -> Table:
    return match.frames[step - 1].table if step else match.start


def _known(match: ReplayedMatch, seat: str, step: int) -> list[str]:
    """The cards that the rules know to be held after a step, and those that hindsight adds."""
    side = _table_after(match, step).sides[seat]
    named = [card.id for card in side.known]
    if len(named) >= side.hand or not (match.result or is_worth_counting(match, seat)):
        return named
    both = Counter(named) | Counter(hands_of(match, seat)[step].certain)
    return [*both.elements()] if both.total() <= side.hand else named


def _drawn(match: ReplayedMatch, seat: str) -> int:
    """How many cards the latest draw brought unseen, less those that have been named since."""
    named = 0
    for frame in reversed(match.frames):
        if frame.step.action.verb == "holds":
            named += len(frame.table.sides[seat].known) - len(frame.before.sides[seat].known)
        elif count := [*moves_in(frame, seat)].count(HandMove("in")):
            return max(count - named, 0)
    return 0


def _last_hand(match: ReplayedMatch, seat: str) -> LastHandJson | None:
    frames = match.frames
    if not match.result or not match.table.turn or match.header.void:
        return None
    if match.table.result:
        place = next(at for at, frame in enumerate(frames) if frame.table.result)
        decided = frames[place].step.written
        # The steps supplied for the last line stay next to it, so that reopening takes them too.
        while frames[place - 1].step.supplied and not any(moves_in(frames[place - 1], seat)):
            place -= 1
    else:
        place = len(frames)
        decided = max(event.number for event in match.events if event.type == REPORTED)
    later = [move for frame in frames[place:] for move in moves_in(frame, seat)]
    holds = (f.step for f in frames if (f.step.action.seat, f.step.action.verb) == (seat, "holds"))
    return {
        "before": place + 1,
        "known": _known(match, seat, place),
        "drawnAfter": later.count(HandMove("in")),
        "isAnswered": any(step.written > decided for step in holds),
    }
