"""The moments of a match at which a player had a choice, each as that player knew it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from replay.analysis.corrections import steps_near_corrections, unlogged_steps
from replay.analysis.hindsight import Hand, hands_of
from replay.analysis.likely_decks import own_list
from replay.engine.advice import options_of
from replay.engine.network import engine_spec_of
from replay.engine.successors import Options
from replay.engine.unseen import seen_from
from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Choice, Table, When
from replay.rules.picking import HIDDEN, seats_of
from schemas import limits
from schemas.games.spec import OTHER, SEATS
from schemas.wording.messages import Message, say


class Moment(NamedTuple):
    step: int
    seat: str
    view: Table
    played: Choice | None  # None is a pass, which the step that follows it stands for.
    options: Options  # Those that were certainly open, the one that was played first.
    obstacle: Message | None  # Why it cannot be judged.

    @property
    def knows_hand(self) -> bool:
        side = self.view.sides[self.seat]
        return len(side.known) >= side.hand


def moments_of(match: ReplayedMatch) -> Iterator[Moment]:
    """Every choice that was seen. One with a single option is kept if the hand may hold more."""
    hands = {seat: hands_of(match, seat) for seat in SEATS}
    lists = {seat: own_list(match, seat) for seat in SEATS}
    adjusted, unlogged = steps_near_corrections(match), unlogged_steps(match)
    is_broken = False
    for number, frame in enumerate(match.frames, 1):
        is_broken = is_broken or frame.needs_repair
        for seat, played in _chosen_in(frame):
            doubts = {
                "needs-repair": is_broken,
                "breach": played and frame.breaches,
                "adjusted": number in adjusted and frame.before.turn,
                "unlogged": number in unlogged,
            }
            doubt = next((say(f"unjudged.{code}") for code, fits in doubts.items() if fits), None)
            view = _view(frame.before, seat, hands, number - 1)
            view.sides[seat].listed = lists[seat]
            moment = Moment(number, seat, view, played, (), doubt)
            if _is_free(view, seat) and (found := _with_options(moment)):
                yield found


def _view(table: Table, seat: str, hands: Mapping[str, Sequence[Hand]], at: int) -> Table:
    """Later steps prove the seat's own hand, and tell it nothing else.

    The enemy's deck list is left out. The player had not seen it, and a seat's verdicts are then
    the same whether or not the other seat's secrets were logged.
    """
    own, glimpsed = hands[seat][at].certain, hands[OTHER[seat]][at].enemy
    cards = table.cards.by_id
    view = seen_from(table, seat, [cards[key] for key in own], [cards[key] for key in glimpsed])
    view.sides[OTHER[seat]].listed = None
    return view


def _chosen_in(frame: Frame) -> Iterator[tuple[str, Choice | None]]:
    """A sheet has no line for a pass, so `start` and `resolve` stand for those before them."""
    action, table = frame.step.action, frame.before
    rule = table.game.verbs[action.verb]
    is_own_turn = table.turn and not (table.question or table.out_of_turn(action.seat))
    is_giving_up = action.verb == "concede" and is_own_turn  # A win may have been at hand.
    if frame.unfit or frame.is_unseen or not (rule.offered or is_giving_up):
        return
    if action.verb == "start":
        yield from ((seat, None) for seat in SEATS if not table.sides[seat].tally)
        return
    if action.verb == "resolve":
        yield OTHER[action.seat], None
    if action.verb == "resolve" or rule.when is not When.OWN_FIGHT:
        yield action.seat, frame.choice


def _is_free(view: Table, seat: str) -> bool:
    """Whether the seat had any say: not in janken, a blind pick, or a fight that just resolves."""
    if task := view.question:
        is_blind = task.effect.zone in HIDDEN and seats_of(task)[0] != seat
        return not (is_blind or view.game.ops[task.effect.name].by_chance)
    return not view.fight or bool(engine_spec_of(view.game).fight_verbs)


def _with_options(moment: Moment) -> Moment | None:
    """None where there was nothing else to choose."""
    view, played, doubt = moment.view, moment.played, moment.obstacle
    zone = view.question.effect.zone if view.question else ""
    if len(view.pieces) > limits.JUDGED_IN_PLAY:
        return moment._replace(obstacle=say("unjudged.too-crowded", limit=limits.JUDGED_IN_PLAY))
    if zone == "deck":
        return moment._replace(obstacle=doubt or say("unjudged.cards-unseen"))
    rivals = rivals_of(view, moment.seat, played)
    is_mulligan = not view.turn and rivals
    is_discard = zone == "hand" and not rivals and view.sides[moment.seat].hand > 1
    if (is_mulligan or is_discard) and not moment.knows_hand:
        doubt = doubt or say("unjudged.hand-unknown")
    is_worth_telling = played and doubt and not view.fight
    may_hold_more = view.turn and not moment.knows_hand and (zone == "hand" or not view.question)
    if rivals or is_worth_telling or (may_hold_more and not doubt):
        return moment._replace(options=[played, *rivals], obstacle=doubt)
    return None


def rivals_of(view: Table, seat: str, played: Choice | None) -> Options:
    return [each for each in options_of(view, seat) if _is_rival(each, played)]


def _is_rival(option: Choice | None, played: Choice | None) -> bool:
    """One card cannot be said to be better than another if either is unknown."""
    if option and played and option.verb == played.verb:
        return option != played and None not in (*option.values, *played.values)
    return option != played
