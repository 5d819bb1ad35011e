"""Keeps a player from being blamed for what depends on a deck whose list the record lacks."""

from replay.analysis.verdicts import ABOUT_AS_GOOD, Finding, Unjudged, Verdict
from replay.rules.facts import Drew, Redrew
from replay.rules.game import Choice, Table
from replay.rules.reducer import UNSTORED, carry_out
from schemas.wording.messages import say

_HIDDEN_IN_A_DRAW = 0.02  # How much a draw may have lost beyond what the engine can tell.


def allowing_for_deck(verdict: Verdict) -> Finding:
    """The verdict as far as it stands, if its seat's list is neither recorded nor guessed.

    The engine then draws from cards that the deck may not have. That can tip a mulligan, or the
    choice between two cards of which one draws.
    """
    moment, best = verdict.moment, verdict.best
    view, played = moment.view, moment.played
    if view.sides[moment.seat].listed or not (_draws(view, played) or _draws(view, best)):
        return verdict
    hidden = verdict.hidden_loss + _HIDDEN_IN_A_DRAW
    may_be_tipped = not view.turn or (played and best and played.verb == best.verb)
    if may_be_tipped and verdict.loss >= ABOUT_AS_GOOD:
        return Unjudged(moment, say("unjudged.depends-on-deck"), verdict.loss + hidden)
    return verdict._replace(hidden_loss=hidden)


def _draws(view: Table, choice: Choice | None) -> bool:
    """Whether a choice takes cards from its seat's deck, or looks at some."""
    if not choice:
        return False
    done = carry_out(view, choice.seat, choice.verb, choice.values, UNSTORED)
    task = done.table.question
    is_looking = bool(task and task.seat == choice.seat and task.effect.zone == "deck")
    draws = (fact for fact in done.facts if isinstance(fact, Drew | Redrew))
    return is_looking or any(fact.seat == choice.seat for fact in draws)
