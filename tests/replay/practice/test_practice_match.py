"""A match against the engine, read afresh from its events before every move."""

from random import Random

import pytest

from replay.editing.event_writer import opened
from replay.engine.advice import Ranked
from replay.engine.simulation import entrant_with
from replay.games import GAMES
from replay.narration.history import history
from replay.practice.playing import PracticeMatch
from replay.practice.strengths import STRENGTHS, FalliblePlayer
from replay.rules.game import Deck
from schemas.model.header import COMPUTER, ENGINE_NAMES, Header
from schemas.wording.refusals import Refusal
from web.views.practice import PracticeView

KDS = GAMES["kds"]


class Sitting:
    def __init__(self, game, own, engines, match_id="m", first="A", level=1):
        engine = entrant_with(ENGINE_NAMES[level - 1], engines)._replace(player=COMPUTER)
        seats = {"A": entrant_with("Aoi", own), "B": engine}
        header = Header(match_id, game.spec.name, game.spec.rules, seats, first)
        self.match = opened(header, game.bot.cards())
        self.do(PracticeMatch.begin)

    @property
    def now(self):
        return PracticeMatch(self.match)

    def do(self, act, *values):
        act(practice := self.now, *values)
        assert practice.events
        self.match = self.match.extended(practice.events)

    def choose(self, verb, name=None):
        def fits(option):
            names = [card.name for card in option.action.cards][:1] or [None]
            return option.action.verb == verb and name in (None, *names)

        choices = self.now.choices()
        self.do(PracticeMatch.choose, verb and next(filter(fits, filter(None, choices))))

    def step(self, lot):
        now = self.now
        if now.to_bury:
            self.do(PracticeMatch.bury, [card.id for card in lot.sample(now.hand, now.to_bury)])
        elif choices := now.choices():
            busy = [each for each in choices if not each or each.action.verb != "end"]
            self.do(PracticeMatch.choose, lot.choice(busy or choices))
        else:
            self.do(PracticeMatch.go_on)


def deck_of(*names):
    cards = [KDS.bot.cards().find(*[*name.split("/"), "instructor"][:2]) for name in names]
    return Deck(tuple(cards * (20 // len(cards))))


def holding(name, own, engines=None):
    """The human's first turn, with that card in hand."""
    for number in range(20):
        sitting = Sitting(KDS, own, engines or deck_of("金野", "長尾"), f"m{number}")
        sitting.choose(None)
        if name in [card.name for card in sitting.now.hand]:
            return sitting
    raise AssertionError(name)


@pytest.mark.parametrize("game", ["kds", "umi"])
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_match_is_lawful_and_ends_with_both_hands(game, seed):
    lot, rules = Random(seed), GAMES[game]
    decks = rules.bot.build_deck(lot), rules.bot.build_deck(lot)
    sitting = Sitting(rules, *decks, f"m{seed}", "AB"[seed % 2])
    while not sitting.match.result:
        sitting.step(lot)
    match = sitting.match
    assert not any(frame.breaches or frame.needs_repair for frame in match.frames)
    assert list(history(match)) == []
    moves = [each for each in match.frames if each.step.action.verb != "holds"]
    assert all(len(side.known) == side.hand for f in moves for side in f.before.sides.values())


def test_the_human_chooses_what_goes_under_the_deck_and_draws_it_last():
    names = "寺島", "金野", "長尾", "浜田", "徳光", "田中", "前田", "及川", "平間", "飯田"
    sitting = holding("寺島", deck_of(*names))
    sitting.choose("play", "寺島")
    hand = sitting.now.hand
    assert (sitting.now.to_bury, len(hand), sitting.now.choices()) == (2, 8, [])
    for wrong in ([hand[0].id], ["nobody", hand[0].id]):
        with pytest.raises(Refusal, match="not possible"):
            sitting.now.bury(wrong)
    sitting.do(PracticeMatch.bury, [hand[0].id, hand[7].id])
    assert sorted(c.id for c in sitting.now.hand) == sorted(c.id for c in hand[1:7])
    under = sitting.now._deal.dealer.zones["A"]["deck"][-2:]
    assert sorted(c.id for c in under) == sorted([hand[0].id, hand[7].id])


def test_a_look_at_the_deck_shows_cards_that_cannot_be_taken_too():
    sitting = holding("武田", deck_of("武田", "上野/support"))
    sitting.choose("play", "武田")
    assert len(sitting.now.looked_at()) == 2
    assert ("none",) in [each.values for each in sitting.now.choices()]


def test_the_engines_secret_pick_is_not_named_in_the_log():
    sitting = Sitting(KDS, deck_of("金野"), deck_of("武田"), first="B", level=3)
    sitting.choose(None)
    sitting.do(PracticeMatch.go_on)
    answer = sitting.match.frames[-1].step.action
    assert (answer.verb, [card.name for card in answer.cards]) == ("choose", ["?"])
    assert sitting.match.table.sides["B"].known == ()


def test_a_card_that_picks_from_the_engines_hand_shows_it():
    sitting = holding("佐藤", deck_of("佐藤"))
    assert sitting.match.table.sides["B"].known == ()
    sitting.choose("play", "佐藤")
    assert len(sitting.now.looked_at()) == len(sitting.match.table.sides["B"].known) == 5


def test_the_human_is_asked_before_the_engines_attack_resolves():
    sitting, lot = holding("上野", deck_of("大柳", "上野/support"), deck_of("金野")), Random(0)
    while not (sitting.match.table.fight and sitting.match.table.fight.seat == "B"):
        assert not sitting.match.result
        sitting.step(lot)
    assert [each and each.action.verb for each in sitting.now.choices()] == [None, "support"]
    with pytest.raises(Refusal, match="your move"):
        sitting.now.go_on()


def test_the_engine_still_moves_when_its_search_is_cut_short():
    def out_of_time():
        raise Refusal("search-too-long", limit=0)

    sitting = Sitting(KDS, deck_of("金野"), deck_of("金野", "長尾"), first="B")
    sitting.choose(None)
    (practice := PracticeMatch(sitting.match, out_of_time)).go_on()
    assert len(practice.table.sides["B"].play) == 1


def test_the_page_tells_of_no_buried_card_until_it_is_chosen():
    sitting = holding("寺島", deck_of("寺島", "金野", "長尾", "浜田"))
    sitting.choose("play", "寺島")
    shown = PracticeView(sitting.match, "en").json(0)
    assert "under the deck" not in shown["played"][-1]["caption"]
    assert shown["board"]["A"]["hand"] == len(shown["board"]["A"]["known"]) == 8
    sitting.do(PracticeMatch.bury, shown["board"]["A"]["known"][:2])
    assert "under the deck" in PracticeView(sitting.match, "en").json(0)["played"][-1]["caption"]


def test_a_fallible_engine_that_is_far_ahead_still_tells_its_options_apart():
    ranked, lot = [Ranked("attack", 0.998, None), Ranked("end", 0.99, None)], Random(0)
    player = FalliblePlayer(STRENGTHS[2])
    assert {player.pick(ranked, lot).choice for _ in range(200)} == {"attack"}
