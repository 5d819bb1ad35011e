"""A whole match from an empty log, as one of its players would record it on a phone."""

from collections import Counter
from random import Random

from replay.engine.simulation import simulate
from tests.own_hand import named_after
from tests.scorer import is_supplied, quoted
from tests.text_cards import with_an_adjustment_every_turn

NAMES = {"en": ("Aoi", "Haru"), "ja": ("あおい", "はる")}
MATCHES = {
    "kds": lambda seed: next(simulate("kds", 1, Random(seed))),
    "umi": lambda seed: with_an_adjustment_every_turn(seed, listed=False),
}


def set_up(scorer, match, language, is_own=False):
    """From the home page to the first step, as seat B. Gives the match's id.

    With `is_own`, B taps in their deck and is left at the offer of their opening hand.
    """
    page = scorer.page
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
    if is_own:
        tap_in_deck(scorer, match)
    for whose, seat in (("mine", "B"), ("theirs", "A")):
        if leader := match.start.sides[seat].leader:
            scorer.tap(f"[data-set-up={whose}]")
            scorer.tap(f"dialog [aria-label^={quoted(leader.name + ',')}]")
            scorer.settle()
    scorer.tap(f"[data-first={match.header.first}]")
    scorer.settle()
    if not is_own:
        scorer.tap("[data-hand=skip]")
    scorer.met = set() if scorer.shows("[data-meet]") else None
    return page.url.split("/")[-2]


def cell_of(match, card):
    return f"[data-card={quoted(match.cards.label(card))}]"


def tap_in_deck(scorer, match):
    scorer.tap("[data-set-up=deck]")
    scorer.tap("[data-set-up=pick]")
    for key, copies in match.start.sides["B"].listed.items():
        for _ in range(copies):
            scorer.tap(f"dialog {cell_of(match, match.cards.by_id[key])}")
    scorer.tap("dialog .primary")
    scorer.settle()


def record_own_match(scorer, played, way):
    """Taps in a dealt match as seat B, who names their hand at the `ends` or after `every` draw."""
    match, done = played.match, 0
    last = len(match.frames)
    for step in sorted(named_after(played, "B", "opening" if way == "ends" else way)):
        # A draw that a forced step brings needs no tap of its own: naming the card records it.
        is_forced = step and is_supplied(match.frames[step - 1], match.frames[step])
        scorer.record(match, range(done, step - bool(is_forced)))
        name_hand(scorer, played, step)
        done = step
    scorer.record(match, range(done, last))
    if scorer.shows("[data-occasion=last]"):
        name_hand(scorer, played, last)


def name_hand(scorer, played, step):
    """Taps the cards of B's hand that the tray does not say are known, for as long as it asks."""
    match, page = played.match, scorer.page
    for _ in played.hands[step]["B"]:
        if not scorer.shows(".hand-title"):
            if known_on(scorer) == played.true("B", step):
                return
            scorer.tap(".side[data-seat=B] .of-hand")
            page.wait_for_selector(".hand-title")
        for key in (played.true("B", step) - known_on(scorer)).elements():
            if scorer.shows(".hand-title"):
                scorer.tap(f"#tray {cell_of(match, match.cards.by_id[key])}")
        scorer.settle()


def known_on(scorer):
    """The cards of B's hand that the recorder knows, which a player remembers having named."""
    path = scorer.page.url.replace("/matches/", "/_ui/matches/") + "er"
    return Counter(scorer.fetch(path)["held"]["B"]["known"])
