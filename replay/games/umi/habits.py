"""The causes of mistakes in Sea Friends. Each is something that only one of two lines does."""

from replay.games.umi.claims import can_be_finished, is_thrown_away, only_deployed_in
from replay.games.umi.features import hits_on
from replay.games.umi.phases import SEA_SIZE, points_left
from replay.rules.coaching import (
    Blanks,
    Comparison,
    HabitRule,
    Occasion,
    ShownLine,
    has_unseen_choice,
)
from replay.rules.game import Choice, Table, Value
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.wording.messages import Message, say

_MANY_FRIENDS = 4
_ATTACKS = ("attack", "technique")
_DEFENDING = ("stops-final-attack", "fewer-hits")
_ATTACKING = ("stops-final-attack", "removes", "threatens-final-attack", "damage")
_DEPLOYING = ("stops-final-attack", "threatens-final-attack", "sea-power", "fewer-hits")


def _name(value: Value) -> Message | str:
    thing = value.card if isinstance(value, Piece) else value
    if isinstance(thing, Card):
        return thing.name
    return say("umi.word.player" if thing else "move.any")


def _skipped(at: Comparison, verb: str, *earlier: str) -> Choice | None:
    """The better line's move in a phase that the real choice went past."""
    if at.played.moves(verb) or at.played.opens_with(*earlier) or at.view.question:
        return None
    return next(iter(at.better.moves(verb)), None)


def _skipped_draw(at: Comparison) -> Blanks | None:
    return {"life": at.view.sides[at.played.seat].deck} if _skipped(at, "draw") else None


def _drew_away_life(at: Comparison) -> Blanks | None:
    return {} if at.played.opens_with("draw") and not at.better.moves("draw") else None


def _skipped_friend(at: Comparison) -> Blanks | None:
    friend = _skipped(at, "friend", "draw")
    return {"card": _name(friend.values[0])} if friend else None


def _needless_friend(at: Comparison) -> Blanks | None:
    first = at.played.first
    if first and first.verb == "friend" and not at.better.moves("friend"):
        return {"card": _name(first.values[0])}
    return None


def _wrong_friend(at: Comparison) -> Blanks | None:
    first, friends = at.played.first, at.better.moves("friend")
    if first and first.verb == "friend" and friends and friends[0].values != first.values:
        return {"card": _name(friends[0].values[0]), "other": _name(first.values[0])}
    return None


def _points_unspent(at: Comparison) -> Blanks | None:
    missed = only_deployed_in(at.better, at.played)
    if missed and at.played.opens_with(*_ATTACKS, "end"):
        return {"card": missed[0].name}
    return None


def _wrong_deploy(at: Comparison) -> Blanks | None:
    first, extra = at.played.first, only_deployed_in(at.played, at.better)
    if first and first.verb == "deploy" and first.values[0] in extra:
        others = only_deployed_in(at.better, at.played)
        return {"card": others[0].name, "other": _name(first.values[0])} if others else None
    return None


def _needless_deploy(at: Comparison) -> Blanks | None:
    return {} if at.played.opens_with("deploy") and not at.better.moves("deploy") else None


def _life_unguarded(at: Comparison) -> Blanks | None:
    seat, better, played = at.played.seat, at.better.end, at.played.end
    if at.view.active != seat or hits_on(better, seat) >= hits_on(played, seat):
        return None
    is_fatal = can_be_finished(played, seat) and not can_be_finished(better, seat)
    has_guard = any("guard" in card.keywords for card in only_deployed_in(at.better, at.played))
    return {} if is_fatal or (has_guard and at.played.opens_with("deploy")) else None


def _pair(attack: Choice) -> Blanks:
    return {"card": _name(attack.values[0]), "target": _name(attack.values[1])}


def _attack_not_in_better(at: Comparison) -> Choice | None:
    attack = at.played.first
    if not attack or attack.verb not in _ATTACKS:
        return None
    return None if _pair(attack) in map(_pair, at.better.moves(*_ATTACKS)) else attack


def _stronger_target(at: Comparison) -> Blanks | None:
    attack = _attack_not_in_better(at)
    return _pair(attack) if attack and is_thrown_away(at.played, attack) else None


def _attacks_unused(at: Comparison) -> Blanks | None:
    """An attack that would lose its card is a sacrifice, which nobody can be said to forget."""
    attacks = [each for each in at.better.moves(*_ATTACKS) if not is_thrown_away(at.better, each)]
    return _pair(attacks[0]) if attacks and at.played.opens_with("end") else None


def _wrong_target(at: Comparison) -> Blanks | None:
    attack = _attack_not_in_better(at)
    pairs = map(_pair, at.better.moves(*_ATTACKS) if attack else ())
    return next((each for each in pairs if attack and each["card"] == _pair(attack)["card"]), None)


def _needless_attack(at: Comparison) -> Blanks | None:
    attack = _attack_not_in_better(at)
    return _pair(attack) if attack else None


def _omits(view: Table, line: ShownLine, verb: str, *next_verbs: str) -> bool:
    """Whether the real line opens by going past a phase, with a few unseen cards in hand."""
    side = view.sides[line.seat]
    was_open = not any(phase in side.tally for phase in (verb, *next_verbs, "attack"))
    goes_past = line.opens_with(*next_verbs, *_ATTACKS, "end")
    return was_open and goes_past and has_unseen_choice(side)


def _friend_omitted(view: Table, line: ShownLine) -> Blanks | None:
    side = view.sides[line.seat]
    if len(side.pile) < _MANY_FRIENDS and _omits(view, line, "friend", "deploy"):
        return {"hand": side.hand, "pile": len(side.pile)}
    return None


def _deploy_omitted(view: Table, line: ShownLine) -> Blanks | None:
    side = view.sides[line.seat]
    has_means = len(side.play) < SEA_SIZE and points_left(view, line.seat) == len(side.pile) > 1
    return {"pile": len(side.pile)} if has_means and _omits(view, line, "deploy") else None


def _spent_every_point(occasion: Occasion) -> bool:
    deploy = occasion.played
    if not deploy or deploy.verb != "deploy":
        return False
    (card,) = deploy.values
    return isinstance(card, Card) and card.stats["power"] >= points_left(occasion.view, deploy.seat)


def _deployed_a_guard(occasion: Occasion) -> bool:
    deploy = occasion.played
    if not deploy or deploy.verb != "deploy" or not hits_on(occasion.view, deploy.seat):
        return False
    return any(isinstance(card, Card) and "guard" in card.keywords for card in deploy.values)


HABITS = (
    HabitRule(
        "drew-away-life",
        _drew_away_life,
        ("stops-final-attack", "life"),
        lambda occasion: bool(occasion.offered("draw")) and not occasion.took("draw"),
        is_praised=True,
        needs_whole_line=False,
        verb="draw",
    ),
    HabitRule(
        "skipped-draw",
        _skipped_draw,
        ("draws", "takes-draw"),
        lambda occasion: occasion.took("draw"),
        is_oversight=True,
        verb="draw",
    ),
    HabitRule(
        "skipped-friend",
        _skipped_friend,
        ("friends", *_DEPLOYING),
        lambda occasion: occasion.took("friend"),
        needs_hand=True,
        is_oversight=True,
        omitted=_friend_omitted,
        from_hand="friend",
    ),
    HabitRule(
        "points-unspent",
        _points_unspent,
        (
            "stops-final-attack",
            "threatens-final-attack",
            "spends-points",
            "sea-power",
            "fewer-hits",
        ),
        _spent_every_point,
        is_praised=True,
        needs_hand=True,
        is_oversight=True,
        omitted=_deploy_omitted,
        from_hand="deploy",
    ),
    HabitRule(
        "stronger-target",
        _stronger_target,
        ("saves",),
        lambda occasion: occasion.declined_a_losing_fight("power", *_ATTACKS),
        is_oversight=True,
        needs_whole_line=False,
    ),
    HabitRule(
        "ended-early",
        _attacks_unused,
        _ATTACKING,
        lambda occasion: occasion.took(*_ATTACKS),
        is_oversight=True,
    ),
    HabitRule(
        "life-unguarded",
        _life_unguarded,
        _DEFENDING,
        _deployed_a_guard,
        is_praised=True,
        needs_hand=True,
    ),
    HabitRule(
        "needless-friend",
        _needless_friend,
        ("sea-power", "keeps"),
        needs_whole_line=False,
        verb="friend",
    ),
    HabitRule(
        "wrong-friend",
        _wrong_friend,
        (*_DEPLOYING, "keeps-guard", "keeps-stronger", "keeps-cheaper"),
        needs_whole_line=False,
    ),
    HabitRule("wrong-deploy", _wrong_deploy, (*_DEPLOYING, "removes", "damage", "draws")),
    HabitRule(
        "needless-deploy",
        _needless_deploy,
        ("keeps-out-of-reach",),
        needs_whole_line=False,
        verb="deploy",
    ),
    HabitRule(
        "wrong-target",
        _wrong_target,
        (*_ATTACKING, "saves", "enemy-sea-power"),
        needs_whole_line=False,
    ),
    HabitRule(
        "needless-attack", _needless_attack, ("saves", "enemy-friends"), needs_whole_line=False
    ),
)
