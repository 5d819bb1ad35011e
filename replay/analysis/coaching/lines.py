"""The two lines that a review sets side by side: the better one, and the one that was played."""

from collections.abc import Sequence

from replay.analysis.corrections import corrections
from replay.analysis.gaps import is_of_gap
from replay.analysis.moments import Moment
from replay.analysis.verdicts import Verdict
from replay.engine.network import shipped_network
from replay.engine.search import Branch, Node, Search
from replay.engine.successors import Branching, Chooser, Fork
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import Comparison, ShownLine, ShownStep
from replay.rules.game import Choice, Table, Value
from replay.rules.pieces import Piece
from replay.rules.reducer import UNSTORED, carry_out

_TABLES = 80  # For the search of what follows the best first move.


def real_line(match: ReplayedMatch, moment: Moment) -> ShownLine:
    """What was played from a choice on, as far as it was seen."""
    last = last_step_shown(match, moment.step, moment.seat)
    frames = match.frames[moment.step - 1 : last]
    steps = [ShownStep(each.before, each.choice, each.facts) for each in frames]
    end = frames[-1].table
    return ShownLine(
        moment.seat, moment.played, steps, end, _is_over(frames[0].before, end, moment.seat)
    )


def real_reply(match: ReplayedMatch, moment: Moment) -> list[ShownStep]:
    """The steps of the turn after a choice, up to the first since then that is unsure."""
    turn, steps = moment.view.turn + 1, []
    for number, frame in enumerate(match.frames[moment.step :], moment.step + 1):
        if frame.before.turn > turn or _is_unsure(match, number):
            break
        if frame.before.turn == turn:
            steps.append(ShownStep(frame.before, frame.choice, frame.facts))
    return steps


def comparison_of(match: ReplayedMatch, verdict: Verdict) -> Comparison:
    view, seat, played = verdict.moment.view, verdict.moment.seat, real_line(match, verdict.moment)
    if verdict.missed_win:
        choices = [choice for _, choice in verdict.missed_win]
        view, _ = verdict.missed_win[0]  # It has the enemy's list, on which the proof rests.
    elif view.turn:
        choices = _searched(view, verdict.best, played)
    else:
        choices = [verdict.best] if verdict.best else []
    return Comparison(view, _played_out(view, seat, verdict.best, choices), played)


def last_step_shown(match: ReplayedMatch, step: int, seat: str) -> int:
    """The step with which the real line from a seat's choice ends.

    That is the end of the turn. In the enemy's turn it is where the seat has no more say, since
    the better line cannot tell how the enemy would have gone on. It stops sooner at a gap, a
    worked-out step, a correction or a step that does not fit.
    """
    start = match.frames[step - 1].before
    for number in range(step, len(match.frames)):
        if _is_over(start, match.frames[number - 1].table, seat) or _is_unsure(match, number + 1):
            return number
    return len(match.frames)


def _is_over(start: Table, table: Table, seat: str) -> bool:
    """Whether a seat's line that began at `start` has nothing more to come."""
    is_open = start.active == seat or not start.turn or table.fight or table.question
    return bool(table.turn > start.turn or table.result or not is_open)


def _is_unsure(match: ReplayedMatch, step: int) -> bool:
    frame = match.frames[step - 1]
    is_adjustment = frame.step.action.verb in frame.table.spec.adjustments
    return bool(frame.unfit or is_of_gap(frame) or (is_adjustment and step in corrections(match)))


def _searched(view: Table, first: Choice | None, played: ShownLine) -> list[Choice]:
    """The best way on from a first move. No card is sampled, so it runs on past a draw."""
    branching = Branching(view, played.seat, 0, 0, is_wary=True)
    fork = Fork(Chooser.SEAT, [(1, [first])])
    search = Search(view, branching, shipped_network(view.spec), fork)
    search.deepen(node := search.root, _TABLES)
    choices: list[Choice] = []
    while True:
        search.finish(node)
        if not node.branches:
            return choices
        branch = _with_real_luck(node, played) or _with_real_calm(node, played) or node.likeliest()
        choices += [branch.choice] if branch.choice else []
        node = branch.node


def _with_real_luck(node: Node, played: ShownLine) -> Branch | None:
    """Where the real line met the same card's luck, the better line fares just as that did."""
    task = node.table.question
    if node.chooser is not Chooser.LUCK or not task or not task.card:
        return None
    for step in played.steps:
        asked = step.before.question
        if asked and (asked.card, asked.effect) == (task.card, task.effect):
            for branch in node.branches:
                if any(each.choice == step.choice for each in branch.node.branches):
                    return branch
    return None


def _with_real_calm(node: Node, played: ShownLine) -> Branch | None:
    """An enemy that added nothing to a real fight adds nothing to the same fight here."""
    if node.chooser is not Chooser.ENEMY or node.table.question:
        return None
    fighters = [piece.card for piece in node.table.fighters()]
    real = [s.choice for s in played.steps if [p.card for p in s.before.fighters()] == fighters]
    if not real or any(each.seat != played.seat and each.verb != "resolve" for each in real):
        return None
    return node.branches[0]  # A fight's first option is always to add nothing.


def _played_out(
    view: Table, seat: str, first: Choice | None, choices: Sequence[Choice]
) -> ShownLine:
    table, steps = view, []
    identity = max([UNSTORED, *(piece.identity for piece in view.pieces)])
    for number, found in enumerate(choices, identity + 1):
        choice = found._replace(values=tuple(_on(table, value) for value in found.values))
        done = carry_out(table, choice.seat, choice.verb, choice.values, number)
        steps.append(ShownStep(table, choice, done.facts))
        table = done.table
    return ShownLine(seat, first, steps, table)


def _on(table: Table, value: Value) -> Value:
    """A search merges orders of play, so its pieces may have other identities than this table's."""
    if not isinstance(value, Piece):
        return value
    copies = [each for each in table.sides[value.seat].play if each.card == value.card]
    return max(copies, key=lambda each: (each.state == value.state, each == value))
