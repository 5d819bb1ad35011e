"""What the engine is told of Sea Friends: what is worth trying, and why one play beats another."""

from collections.abc import Iterator

from replay.games.umi.attacks import guards_of
from replay.games.umi.features import features, hits_on
from replay.rules.game import Choice, Contrast, EngineSpec, Table
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.wording.messages import say

_DEAREST = 6  # Past this many friends, one more buys little.


def contrasts(better: Table, played: Table, seat: str) -> Iterator[Contrast]:
    """The ways in which the table after a better play beats the one after the real play."""
    own, was = better.sides[seat], played.sides[seat]
    life, lives = better.sides[OTHER[seat]].deck, played.sides[OTHER[seat]].deck
    if life < lives:
        yield Contrast(0.8 * (lives - life), say("umi.why.damage", better=life, played=lives))
    if life > lives:
        yield Contrast(0.25, say("umi.why.feeds", more=life - lives))
    if own.deck > was.deck:
        weight = (own.deck - was.deck) * (1.5 if was.deck < 4 else 0.6)
        yield Contrast(weight, say("umi.why.life", better=own.deck, played=was.deck))
    if len(own.pile) > len(was.pile):
        told = say("umi.why.friends", better=len(own.pile), played=len(was.pile))
        yield Contrast(0.7 if len(was.pile) < _DEAREST else 0.15, told)
    hits, were = hits_on(better, seat), hits_on(played, seat)
    if were > was.deck and hits <= own.deck:
        yield Contrast(4, say("umi.why.threat", hits=were, life=was.deck))
    elif hits < were:
        yield Contrast(0.6 * (were - hits), say("umi.why.guarded", better=hits, played=were))
    if hits_on(better, OTHER[seat]) > life and hits_on(played, OTHER[seat]) <= lives:
        yield Contrast(1.5, say("umi.why.reach"))


def _is_unscripted(card: Card) -> bool:
    """Whether a card has text that the reducer does not run.

    Only an invented card's technique is known to do no more than pass guards.
    """
    if card.has_no_effect:
        return False
    if "trap" in card.keywords and "on_trap" not in card.script:
        return True
    has_text = bool(card.text("ja"))
    if "technique" in card.keywords and has_text and not card.invented:
        return True
    return has_text and not card.script and not card.keywords


def _is_worth_trying(table: Table, choice: Choice) -> bool:
    match choice.verb, choice.values:
        case "technique", (Piece() as attacker, target):
            guards = guards_of(table, OTHER[choice.seat])
            return bool(guards) and target not in guards and not _is_unscripted(attacker.card)
    return True


ENGINE_SPEC = EngineSpec(
    features,
    turn_verbs=("draw", "friend", "deploy", "attack", "technique", "end"),
    fight_verbs=(),
    set_up_verbs=(),
    is_worth_trying=_is_worth_trying,
    is_surprise=lambda card: "on_trap" in card.script,
    is_unscripted=_is_unscripted,
    contrasts=contrasts,
)
