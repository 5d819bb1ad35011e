"""凧合戦, Kite Fight: launch a kite a turn, and climb to 12 or cut the other side's strings.

Under rules 1 a turn began with two cards drawn. Rules 2 correct that to one.
"""

from dataclasses import replace

from msgspec import structs
from schemas.games.tako import GOAL, SPEC

from replay.rules.facts import Attacked, Deed, Fact, Moved, fight_won
from replay.rules.game import Deck, Fight, Game, Measures, Op, When, best_action, rule, triggered
from replay.rules.hands import check_taking
from replay.rules.moves import draw, move, settle_fight
from schemas.model.cards import Card, shipped_cards
from schemas.wording.messages import say


class Launched(Moved, frozen=True):
    pass


class Climbed(Fact, frozen=True):
    seat: str
    card: Card
    by: int


def check_launch(table, seat, card):
    if "launch" in table.sides[seat].tally:
        yield say("one-launch-per-turn", seat=seat)
    yield from check_taking(table, seat, card, "hand")


def launch(resolution, seat, card):
    side = resolution.table.sides[seat]
    side.count("launch")
    move(resolution, seat, card, "hand", "sky", Launched)
    resolution.schedule(triggered(side.play[-1], "on_launch"))


def check_acting(table, seat, kite, *_):
    return kite.check_can_act()


def rise(resolution, seat, card, by):
    side = resolution.table.sides[seat]
    by = min(by, GOAL - side.tracks["height"])
    side.tracks = {"height": side.tracks["height"] + by}
    resolution.tell(Climbed(seat, card, by))
    if side.tracks["height"] == GOAL:
        resolution.finish(seat, "above-the-clouds")


def climb(resolution, seat, kite):
    resolution.table.put(structs.replace(kite, resting=True, acted=True))
    rise(resolution, seat, kite.card, kite.stat("lift"))


def duel(resolution, seat, kite, target):
    resolution.table.put(structs.replace(kite, resting=True, acted=True))
    resolution.table.fight = Fight(seat, kite.identity, target.identity)
    resolution.tell(Attacked(seat, kite.card, target.card))


def gust(resolution, task, _):
    rise(resolution, task.seat, task.card, task.effect.by)


def height(table, seat):
    return table.sides[seat].tracks


def height_gained(fact):
    return Deed(fact.seat, fact.card, fact.by) if isinstance(fact, Climbed) else None


def drawing(count):
    return lambda resolution: draw(resolution, resolution.table.active, count)


class KiteBot:
    def cards(self):
        return shipped_cards(SPEC)

    def build_deck(self, random):
        kites, winds = ([card for card in self.cards() if card.kind == k] for k in SPEC.kinds)
        return Deck(tuple(kites * 2), random.choice(winds), "Two of each")

    def worth(self, card):
        return card.stats["lift"]

    def act(self, table, seat, choices, random):
        def score(choice):
            if choice.action.verb == "duel":
                ours, theirs = choice.values
                return 3 if ours.stat("lift") > theirs.stat("lift") else -1
            return {"launch": 4, "climb": 2}.get(choice.action.verb, -1)

        return best_action(table, choices, score, random)


_FIRST = Game(
    SPEC,
    verbs={
        "launch": rule(When.OWN_TURN, launch, check_launch),
        "climb": rule(When.OWN_TURN, climb, check_acting),
        "duel": rule(When.OWN_TURN, duel, check_acting),
        "resolve": rule(When.OWN_FIGHT, lambda resolution, seat: settle_fight(resolution)),
    },
    ops={"gust": Op(gust)},
    check_deck=lambda deck: [say("not-eight-kites")] * (len(deck.cards) != SPEC.deck_size),
    gauges=height,
    bot=KiteBot(),
    measures=Measures(race=height),
    deeds={"climbed": height_gained, "fights_won": fight_won},
    on_defeat="",
    begin_turn=drawing(2),
)

RULES = {"1": _FIRST, "2": replace(_FIRST, begin_turn=drawing(1))}
