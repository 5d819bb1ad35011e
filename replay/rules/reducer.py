"""The pure reducer: sets a table up, judges an action, and applies it.

Replays, imports and the engine spend most of their time in the rules. So over a handful of cards,
the rules use plain loops and conditions: a comprehension, generator or `min` costs several times
as much to set up. `python -m tests.benchmarks log` shows what a change costs.
"""

from itertools import product
from typing import NamedTuple

from replay.rules.answers import wording_of
from replay.rules.effects import run_queue
from replay.rules.facts import Fact
from replay.rules.game import Game, Resolution, Side, Table, Value, When
from replay.rules.naming import meanings
from schemas.model.actions import Action
from schemas.model.cards import Catalogue
from schemas.model.header import Entrant, Header
from schemas.wording.messages import Message, say, term
from schemas.wording.refusals import Refusal

UNSTORED = 2**31  # Identities from here up are for steps that are only tried, and never stored.
# Looking an enum's member up takes as long as a call, and every step would do it five times.
_ALWAYS, _SET_UP, _OWN_TURN = When.ALWAYS, When.SET_UP, When.OWN_TURN
_OWN_FIGHT, _UNDER_WAY, _ASKED = When.OWN_FIGHT, When.UNDER_WAY, When.ASKED
_NO_MOVES = ("end", "skip", "holds", "missed")


class Applied(NamedTuple):
    table: Table
    values: tuple[Value, ...]  # What the action's arguments meant.
    breaches: tuple[Message, ...]
    facts: list[Fact]  # What happened, in order.


def set_up(game: Game, header: Header, cards: Catalogue) -> Table:
    """The table before `start`, with the hands dealt."""
    spec = cards.spec

    def side(entrant: Entrant) -> Side:
        size = entrant.deck_size or spec.deck_size
        hand = min(size, spec.hand_size)
        listed: dict[str, int] = {}
        for name, kind, copies in entrant.deck:  # Two spellings may since have become one card.
            card_id = cards.find(name, kind).id
            listed[card_id] = listed.get(card_id, 0) + copies
        leader = cards.find(entrant.leader, spec.leader) if entrant.leader else None
        tracks = dict.fromkeys(spec.tracks, 0)
        return Side(
            hand=hand,
            deck=size - hand,
            known=(),
            play=(),
            pile=(),
            tracks=tracks,
            tally={},
            listed=listed or None,
            leader=leader,
        )

    sides = {seat: side(entrant) for seat, entrant in header.seats.items()}
    return Table(game, spec, cards, header.options, sides, header.first)


def apply(table: Table, action: Action, step: int) -> Applied:
    """The table after an action, which is applied even if it is a breach.

    Raises `Refusal` if it is impossible. `step` is the action's identity, by which later actions
    name a card that this one brings into play. The given table is left as it was.
    """
    values, breaches = judge(table, action)
    resolution = carry_out(table, action.seat, action.verb, values, step)
    return Applied(resolution.table, values, breaches, resolution.facts)


def carry_out(
    table: Table, seat: str, verb: str, values: tuple[Value, ...], step: int
) -> Resolution:
    """Apply an action that has already been judged to a copy of the table."""
    resolution = Resolution(after := table.copy(), step, [])
    rule = table.game.verbs[verb]
    if after.cause and rule.when is not _ALWAYS:
        after.cause = None
    if after.in_gap and verb not in _NO_MOVES:
        after.is_caught_up = verb in table.spec.adjustments
    if len(values) == 1:  # Most verbs take one value, and a call with `*` is far slower.
        rule.do(resolution, seat, values[0])
    elif values:
        rule.do(resolution, seat, *values)
    else:
        rule.do(resolution, seat)
    if after.queue or after.question:
        run_queue(resolution)
    return resolution


def judge(table: Table, action: Action) -> tuple[tuple[Value, ...], tuple[Message, ...]]:
    """What the action's arguments mean, and the rules that it breaks.

    A bare name means the oldest copy for which the line is lawful, else the oldest.
    """
    seat, args = action.seat, action.args
    rule = table.game.verbs[action.verb]
    if not is_timely(table, seat, rule.when):
        why = _why_not_now(table, seat, rule.when)
        raise Refusal(why.code, **why.params)
    if not args:
        return (), tuple(rule.check(table, seat))
    params = table.spec.verbs[action.verb].params
    first = meanings(table, action, params[0], args[0])
    if len(args) == 1 and len(first) == 1:
        return first, tuple(rule.check(table, seat, first[0]))
    choices = [first]
    for at in range(1, len(args)):
        choices.append(meanings(table, action, params[at], args[at]))
    oldest = None
    for values in product(*choices):
        breaches = tuple(rule.check(table, seat, *values))
        if not breaches:
            return values, breaches
        oldest = oldest or (values, breaches)
    assert oldest, "meanings are never empty"
    return oldest


def is_timely(table: Table, seat: str, when: When) -> bool:
    """Whether a seat can just now use a verb that is possible at the moment `when`."""
    if table.result or not table.active:
        return False
    if when is _ALWAYS:
        return True
    if table.question:
        return when is _ASKED and seat == table.question.seat
    if not table.turn:
        return when is _SET_UP
    if table.fight:
        return when is _UNDER_WAY or (when is _OWN_FIGHT and seat == table.fight.seat)
    return when is _UNDER_WAY or (when is _OWN_TURN and seat == table.active)


def _why_not_now(table: Table, seat: str, when: When) -> Message:
    if table.result:
        return say("match-over")
    if not table.active:
        return say("missing-first")
    if question := table.question:
        return say("question-open", seat=question.seat, question=wording_of(table, question))
    if when is _ASKED:
        return say("no-question")
    if when is _SET_UP:
        return say("already-started")
    if not table.turn:
        return say("not-started", first=table.active)
    if when is _OWN_TURN and (why := table.out_of_turn(seat)):
        return why
    return say("no-fight", seat=seat, fight=term(table.spec.fight))
