"""A whole match from an empty log, as one of its players would record it on a phone."""

from random import Random

from replay.engine.simulation import simulate
from tests.browser.scorer import Scorer, quoted
from tests.browser.text_cards import with_an_adjustment_every_turn

NAMES = {"en": ("Aoi", "Haru"), "ja": ("あおい", "はる")}
MATCHES = {
    "kds": lambda seed: next(simulate("kds", 1, Random(seed))),
    "umi": lambda seed: with_an_adjustment_every_turn(seed, listed=False),
}


def set_up(visit, match, language, **how):
    """From the home page to the first step, as seat B. Gives the match's id and the scorer."""
    page = visit("/", language=language, signed_in=True, **how)
    scorer = Scorer(page, is_recording=False)
    scorer.tap(".hero .primary")
    page.wait_for_url("**/new")
    scorer.tap(f".tick:has([value={match.header.game}])")
    for seat, name in zip("AB", NAMES[language], strict=True):
        scorer.tap(f"[name={seat}]")
        scorer.type(name)
    scorer.tap("#new .primary")
    page.wait_for_url("**/record")
    scorer.settle()
    scorer.tap("[data-me=B]")
    for whose, seat in (("mine", "B"), ("theirs", "A")):
        if leader := match.start.sides[seat].leader:
            scorer.tap(f"[data-set-up={whose}]")
            scorer.tap(f"dialog [aria-label^={quoted(leader.name + ',')}]")
            scorer.settle()
    scorer.tap(f"[data-first={match.header.first}]")
    scorer.settle()
    scorer.met = set() if scorer.shows("[data-meet]") else None
    return page.url.split("/")[-2], scorer
