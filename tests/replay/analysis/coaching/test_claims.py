"""Every claim is checked against the two shown lines, replayed through the public library.

A claim must hold whichever line is the better, so any other option stands in for the best one.
"""

import re
from collections import Counter
from functools import cache
from itertools import takewhile
from random import Random

import pytest
from msgspec.structs import asdict

from replay import read_matches
from replay.analysis.coaching.claims import claims_for
from replay.analysis.coaching.explanations import explain
from replay.analysis.coaching.lines import last_step_shown
from replay.analysis.coaching.mistakes import mistake_of
from replay.analysis.coaching.reasons import reason_for
from replay.analysis.moments import moments_of
from replay.analysis.verdicts import Verdict
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import played
from replay.games import GAMES
from replay.games.umi.phases import points_left
from replay.rules.coaching import Claim
from schemas.games.spec import OTHER
from schemas.wording.phrases import LANGUAGES, word

GOALS = {"academic": 10, "skill": 19}
MATCHES = 6


class End:
    """Where a line ends, as the library tells it."""

    def __init__(self, position, lines, seat, cards):
        self.position, self.lines, self.seat = position, lines, seat
        self.own, self.enemy = (position.json()[each] for each in (seat, OTHER[seat]))
        self.cards = {card.name: card for card in cards if card.stats}

    def stats(self, side, stat):
        return [self.cards[name].stats[stat] for name in in_play(side).elements()]

    def short(self, side):
        """The lessons still lacking after the best of all ways to share the field's lessons."""
        reached = {(side["academic"], side["skill"])}
        for by in self.stats(side, "lesson"):
            reached = {each for a, s in reached for each in ((a + by, s), (a, s + by))}
        return min(max(10 - a, 0) + max(19 - s, 0) for a, s in reached)

    def hits_on(self, seat):
        """The most attacks that can reach a seat in the enemy's next turn, up to the final one."""
        position = self.position
        if position.active == seat:
            position = position.play(f"{seat} end")
        return most_hits(position, OTHER[seat], frozenset(self.guards()))

    def guards(self):
        return [name for name, card in self.cards.items() if "guard" in card.keywords]

    def can_be_finished(self, seat):
        return self.hits_on(seat) > self.position.json()[seat]["deck"]

    def deployed(self):
        return Counter(e.split()[2] for e in self.lines if e.startswith(f"{self.seat} deploy "))

    def points_left(self, start):
        """The points that are unspent when the line first attacks, or ends the turn."""
        position = start.position
        for line in takewhile(
            lambda e: e.split()[1] not in ("attack", "technique", "end"), self.lines
        ):
            position = position.play(line)
        return points_left(position._table, self.seat)

    def friends_made(self):
        return [e.split()[2] for e in self.lines if e.startswith(f"{self.seat} friend ")]


@cache
def most_hits(position, seat, guards):
    if position.result:
        return 0
    attacks = [e for e in position.lines(seat) if e.split()[1] in ("attack", "technique")]
    direct = [each for each in attacks if each.endswith("> player")][:1]
    on_guards = [each for each in attacks if each.split()[-1].split("#")[0] in guards]
    found = [0]
    for line in direct + on_guards:
        after = position.play(line).play(f"{seat} resolve")
        after = after.play(f"{after.asked} choose ?") if after.asked else after
        found.append((line in direct) + most_hits(after, seat, guards))
    return max(found)


def in_play(side):
    return Counter(side.get("field", side.get("sea")))


def board(*sides):
    return [(in_play(e), sorted(e["rested"]), e["deck"], *map(e.get, GOALS)) for e in sides]


def lessons(side):
    return side["academic"] + side["skill"]


def left(side):
    return tuple(goal - side[track] for track, goal in GOALS.items())


def is_extra(cards, one, other):
    return Counter(cards) <= in_play(one) - in_play(other)


def stays_ready(one, other, card):
    return (
        card in one.own["field"] and card not in one.own["rested"] and card in other.own["rested"]
    )


def is_kept_from_friends(one, other, card):
    return other.friends_made() == [card] != one.friends_made() and one.friends_made()


def friend_of(end):
    return end.cards[end.friends_made()[0]]


def pile(side):
    return side.get("out", side.get("friends"))


def uses(end, card):
    """How often a line's own steps name a card as they take it from the hand."""
    verbs = ("play", "support", "friend", "deploy", "choose")
    return sum(line.split() in ([end.seat, verb, card] for verb in verbs) for line in end.lines)


def returned_to_deck(end):
    return any("釧路の夕日" in line for line in end.lines)


# For each claim, whether it is true: of the start, of its own line, and of the other.
TRUTHS = {
    "removes": lambda s, a, b, cards, zone: is_extra(cards, b.enemy, a.enemy),
    "saves": lambda s, a, b, cards, zone: (
        is_extra(cards, a.own, b.own) and is_extra(cards, s.own, b.own)
    ),
    "adds": lambda s, a, b, cards, zone: is_extra(cards, a.own, b.own),
    "keeps": lambda s, a, b, cards: all(
        uses(a, card) < uses(b, card) or pile(b.own).count(card) > pile(a.own).count(card)
        for card in cards
    ),
    "keeps-for-free": lambda s, a, b, cards: (
        TRUTHS["keeps"](s, a, b, cards) and board(a.own, a.enemy) == board(b.own, b.enemy)
    ),
    "keeps-out-of-reach": lambda s, a, b, card, attacker: (
        uses(a, card) == 0 < uses(b, card)
        and card in b.own["sea"]
        and attacker in b.enemy["sea"]
        and a.cards[card].stats["power"] < a.cards[attacker].stats["power"]
    ),
    "draws": lambda s, a, b, more: (
        b.own["deck"] - a.own["deck"] == more or returned_to_deck(a) or returned_to_deck(b)
    ),
    "discards": lambda s, a, b, fewer: b.enemy["hand"] - a.enemy["hand"] == fewer,
    "lessons": lambda s, a, b, **more: (
        more == {track: a.own[track] - b.own[track] for track in GOALS} and sum(more.values()) > 0
    ),
    "finishes-track": lambda s, a, b, track, left, **more: (
        TRUTHS["lessons"](s, a, b, **more)
        and a.own[track] == GOALS[track] > b.own[track]
        and sum(GOALS.values()) - lessons(a.own) == left
    ),
    "room": lambda s, a, b, academic, skill: (
        left(a.own) == (academic, skill)
        and lessons(a.own) == lessons(b.own)
        and min(academic, skill) > min(left(b.own))
    ),
    "sets-back": lambda s, a, b, more: lessons(b.enemy) - lessons(a.enemy) == more > 0,
    "shelters": lambda s, a, b, card, attacker: (
        stays_ready(a, b, card)
        and attacker in b.enemy["field"]
        and a.cards[attacker].stats["combat"] >= a.cards[card].stats["combat"]
    ),
    "stays-ready": lambda s, a, b, card: stays_ready(a, b, card),
    "readies": lambda s, a, b, card: stays_ready(a, b, card) and card in s.own["rested"],
    "readies-to-shelter": lambda s, a, b, card, attacker: (
        TRUTHS["shelters"](s, a, b, card, attacker) and card in s.own["rested"]
    ),
    "stops-graduation": lambda s, a, b, short: (a.short(a.enemy), b.short(b.enemy)) == (short, 0),
    "delays-graduation": lambda s, a, b, short, other: (
        a.short(a.enemy) == short > other == b.short(b.enemy)
    ),
    "reaches-graduation": lambda s, a, b: a.short(a.own) == 0 < b.short(b.own),
    "nears-graduation": lambda s, a, b, short, other: (
        a.short(a.own) == short < other == b.short(b.own)
    ),
    "lesson-power": lambda s, a, b, power, other: (
        sum(a.stats(a.own, "lesson")) == power > other == sum(b.stats(b.own, "lesson"))
    ),
    "enemy-lesson-power": lambda s, a, b, power, other: (
        sum(a.stats(a.enemy, "lesson")) == power < other == sum(b.stats(b.enemy, "lesson"))
    ),
    "fighter": lambda s, a, b, card, combat: (
        card in a.own["field"]
        and a.cards[card].stats["combat"] == combat > max(b.stats(b.own, "combat"))
    ),
    "beats-fighter": lambda s, a, b, card, combat: (
        is_extra([card], b.enemy, a.enemy)
        and max(b.stats(b.enemy, "combat")) == combat > max(a.stats(a.enemy, "combat"))
    ),
    "avoids-risk": lambda s, a, b, card, target: (
        f"{a.seat} battle {card} > {target}" in b.lines
        and not any(line.startswith(f"{a.seat} battle {card} >") for line in a.lines)
        and 0 < a.cards[card].stats["combat"] - a.cards[target].stats["combat"] <= 2
        and s.enemy["hand"]
    ),
    "spares-tantou": lambda s, a, b: (
        f"{a.seat} tantou" in b.lines and f"{a.seat} tantou" not in a.lines
    ),
    "damage": lambda s, a, b, more, life: (a.enemy["deck"], b.enemy["deck"]) == (life, life + more),
    "life": lambda s, a, b, life, other: a.own["deck"] == life > other == b.own["deck"],
    "friends": lambda s, a, b, friends, other: (
        len(a.own["friends"]) == friends > other == len(b.own["friends"])
    ),
    "takes-draw": lambda s, a, b: f"{a.seat} draw" in a.lines and f"{a.seat} draw" not in b.lines,
    "loses-for-friend": lambda s, a, b, card, more: (
        any(re.match(f"{a.seat} (attack|technique) {card}", line) for line in a.lines)
        and a.own["friends"].count(card) > b.own["friends"].count(card)
        and len(a.own["friends"]) - len(b.own["friends"]) == more
    ),
    "spends-points": lambda s, a, b, cards, more, left: (
        a.deployed() == b.deployed() + Counter(cards)
        and sum(a.cards[card].stats["power"] for card in cards) == more <= left
        and left == b.points_left(s)
    ),
    "enemy-friends": lambda s, a, b, fewer: (
        len(b.enemy["friends"]) - len(a.enemy["friends"]) == fewer > 0
    ),
    "stops-final-attack": lambda s, a, b: (
        b.can_be_finished(b.seat) and not a.can_be_finished(a.seat)
    ),
    "fewer-hits": lambda s, a, b, hits, other: (
        (a.hits_on(a.seat), b.hits_on(b.seat))
        == (min(hits, a.own["deck"] + 1), min(other, b.own["deck"] + 1))
    ),
    "threatens-final-attack": lambda s, a, b: (
        a.can_be_finished(OTHER[a.seat]) and not b.can_be_finished(OTHER[b.seat])
    ),
    "sea-power": lambda s, a, b, power, other: (
        sum(a.stats(a.own, "power")) == power > other == sum(b.stats(b.own, "power"))
    ),
    "enemy-sea-power": lambda s, a, b, power, other: (
        sum(a.stats(a.enemy, "power")) == power < other == sum(b.stats(b.enemy, "power"))
    ),
    "keeps-stronger": lambda s, a, b, card, power: (
        is_kept_from_friends(a, b, card)
        and friend_of(b).stats["power"] == power > friend_of(a).stats["power"]
    ),
    "keeps-cheaper": lambda s, a, b, card, power: (
        is_kept_from_friends(a, b, card)
        and friend_of(b).stats["power"] == power < friend_of(a).stats["power"]
    ),
    "keeps-guard": lambda s, a, b, card: (
        is_kept_from_friends(a, b, card)
        and card in a.guards()
        and friend_of(a).name not in a.guards()
    ),
}


def records(name):
    """Bots' matches. Every other one has the hands written down."""
    game = GAMES[name]
    for seed in range(MATCHES):
        random = Random(seed)
        decks = {player: game.bot.build_deck(random) for player in ("Aoi", "Haru")}
        match = played(game, decks, random, player=game.bot if seed % 2 else None)
        yield next(read_matches(write_sheet(match))), random


def shown_ends(match, verdict):
    """The start, and the ends of the better line and of the real one."""
    moment, replayed = verdict.moment, match._replayed
    better_lines = explain(replayed, verdict).better_line
    start = better = match.position(moment.step - 1)
    for line in better_lines:
        better = better.play(line)
    last = last_step_shown(replayed, moment.step, moment.seat)
    real_lines = [step.line for step in match.steps[moment.step - 1 : last]]
    ends = (start, []), (better, better_lines), (match.position(last), real_lines)
    return [End(*each, moment.seat, replayed.cards) for each in ends]


def checked_claims(match, verdict):
    """Checks every claim that can be made either way, and yields its code."""
    mistake = mistake_of(match._replayed, verdict)
    view, better, real = mistake.comparison
    start, better_end, real_end = shown_ends(match, verdict)
    gains, prices = claims_for(view, better, real), claims_for(view, real, better)
    for claims, ends in ((gains, (better_end, real_end)), (prices, (real_end, better_end))):
        for claim in claims:
            figures = {key: value for key, value in asdict(claim).items() if key != "worth"}
            assert TRUTHS[claim.code](start, *ends, **figures), (claim, *(e.lines for e in ends))
            assert all(word(claim.worded(s), to) for s in ("gain", "price") for to in LANGUAGES)
            yield claim.code
    reason = reason_for(mistake)
    if reason.text.code == "why.later":
        ours, theirs = ((e.own, e.enemy) for e in (better_end, real_end))
        assert board(*ours) == board(*theirs) and better_end.own["hand"] == real_end.own["hand"]
    if mistake.kind == "skipped-draw" and reason.gains:
        assert re.search("(drawn|gained) .*card.* life", word(reason.text))
    assert all(e in gains for e in reason.gains) and all(e in prices for e in reason.prices)
    assert not reason.gains or all(e in reason.prices for e in prices if e.is_always_told)
    if view.active == better.seat and not better_end.position.result:
        assert better_end.position.turn == view.turn + 1


@pytest.mark.parametrize(("name", "kinds"), [("kds", 17), ("umi", 15)])
def test_every_claim_is_true_of_the_lines_shown(name, kinds):
    checked = set()
    for match, random in records(name):
        for moment in moments_of(match._replayed):
            if moment.view.turn and not moment.obstacle and moment.options[1:]:
                verdict = Verdict(moment, random.choice(moment.options[1:]), 0.5, 0.1)
                checked.update(checked_claims(match, verdict))
    assert len(checked) >= kinds, checked


def test_every_kind_of_claim_has_a_check():
    kinds = Claim.__subclasses__()
    assert {e.code for kind in kinds for e in (kind, *kind.__subclasses__())} == set(TRUTHS)
