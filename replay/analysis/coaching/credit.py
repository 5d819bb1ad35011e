"""Tells whether a gain comes of the move that a lesson names, or needs other moves as well."""

from replay.analysis.coaching.claims import Draws, Removes
from replay.analysis.coaching.mistakes import Mistake
from replay.analysis.coaching.reasons import wins
from replay.analysis.coaching.words import move_in_words
from replay.engine.network import engine_spec_of
from replay.rules.coaching import Claim, ShownLine, ShownStep
from schemas.wording.messages import Message, say


def is_brought_by_cause(mistake: Mistake, claim: Claim) -> bool:
    """Whether a gain is about what the lesson names, or the lines differ in nothing else."""
    named = _named(mistake, "target") if isinstance(claim, Removes) else _actors(mistake)
    is_named = claim.about and set(claim.about) <= named
    is_the_draw = isinstance(claim, Draws) and mistake.cause.verb == "draw"
    return bool(is_named or is_the_draw or claim.is_of_one_move or not any(_other_moves(mistake)))


def with_other_moves(mistake: Mistake, gain: Message) -> Message:
    """A gain, with whatever else the better line does or leaves out in order to reach it."""
    added, dropped = _other_moves(mistake)
    if len(steps := [*added, *dropped]) != 1:
        return say("gain.with-the-rest", what=gain) if steps else gain
    move = move_in_words(steps[0].before, steps[0].choice)
    return say("gain.with-move" if added else "gain.without-move", what=gain, move=move)


def _named(mistake: Mistake, *blanks: str) -> set[str]:
    return {name for each in blanks if isinstance(name := mistake.blanks.get(each), str)}


def _actors(mistake: Mistake) -> set[str]:
    return _named(mistake, "card", "other")


def _other_moves(mistake: Mistake) -> tuple[list[ShownStep], list[ShownStep]]:
    """The moves that the lesson does not name: the better line's own, then the real one's."""
    _, better, played = mistake.comparison
    dropped = [] if wins(better) else _only_in(played, better, mistake)
    return _only_in(better, played, mistake), dropped


def _only_in(one: ShownLine, other: ShownLine, mistake: Mistake) -> list[ShownStep]:
    shared = [(step.choice.seat, step.choice.verb, step.choice.cards) for step in other.steps]
    engine_spec, found = engine_spec_of(mistake.comparison.view.game), []
    verbs = {*engine_spec.turn_verbs, *engine_spec.fight_verbs} - {"end", mistake.cause.verb}
    for step in one.steps:
        choice = step.choice
        is_named = choice.cards and choice.cards[0].name in _actors(mistake)
        if (move := (choice.seat, choice.verb, choice.cards)) in shared:
            shared.remove(move)
        elif choice.seat == one.seat and choice.verb in verbs and not is_named:
            found.append(step)
    return found
