"""Why one way to play a Sea Friends turn is better than another."""

from collections.abc import Iterator

from replay.games.umi.features import hits_on
from replay.rules.game import Contrast, Table
from schemas.games.spec import OTHER
from schemas.wording.messages import say

_DEAREST = 6  # Past this many friends, one more buys little.


def contrasts(better: Table, played: Table, seat: str) -> Iterator[Contrast]:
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
