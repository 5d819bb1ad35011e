"""Invented Sea Friends cards that have only text, as the real ones will, and a match on them."""

from random import Random

from replay.editing.event_writer import EventWriter
from replay.engine.simulation import entrant_with
from replay.games import GAMES, game_for
from replay.match.replayed import ReplayedMatch
from replay.rules.lawful import lawful_actions
from replay.rules.reducer import set_up
from schemas.model.cards import Catalogue, card_from
from schemas.model.events import OPENED
from schemas.model.header import Header, header_json
from schemas.notation.action_lines import Line, read_line

GAME = GAMES["umi"]
TEXTS = ("boost {} > +1", "move ? > deck > hand", "ready {}", "boost {} > +2")
_CREATURES = (
    "イルカ",
    "クラゲ",
    "ウミガメ",
    "タコ",
    "カニ",
    "ペンギン",
    "グソクムシ",
    "ジンベエザメ",
)
_VARIETIES = (
    "",
    "オオ",
    "ミナミ",
    "ダイオウ",
    "ヒメ",
    "アカ",
    "シロ",
    "ホシ",
    "クロ",
    "キタ",
    "トラ",
    "ユメ",
)
# As many cards as the three real sets have, with names as long as theirs may be.
FULL_CATALOGUE = [variety + creature for variety in _VARIETIES for creature in _CREATURES]


def with_an_adjustment_every_turn(seed, listed):
    """Bots play, and in each turn one card in the sea uses its text: always in the same way."""
    random, spec = Random(seed), GAME.spec
    written = [{k: v for k, v in c.written.items() if k not in c.script} for c in GAME.bot.cards()]
    cards = Catalogue(spec, [card_from(spec, card) for card in written])
    decks = {seat: [cards.by_id[c.id] for c in GAME.bot.build_deck(random).cards] for seat in "AB"}
    seats = {
        s: entrant_with(f"Bot {s}", GAME.bot.build_deck(random)._replace(cards=tuple(decks[s])))
        for s in "AB"
    }
    seats = {s: e if listed else e._replace(deck=()) for s, e in seats.items()}
    header = Header(f"text-{seed}-{int(listed)}", "umi", spec.rules, seats, "A")
    writer = EventWriter(set_up(game_for(header), header, cards), head=0)
    writer.add(OPENED, header_json(header) | {"catalogue": cards.digest})
    hands = {seat: [] for seat in "AB"}
    for deck in decks.values():
        random.shuffle(deck)
    enter(writer, "A start")
    used_in_turn = 0
    while not (table := writer.table).result:
        seat = table.question.seat if table.question else table.active
        while len(hands[seat]) < table.sides[seat].hand:
            hands[seat].append(decks[seat].pop())
        view = table.copy()
        view.sides[seat].known = tuple(hands[seat])
        chosen = GAME.bot.act(view, seat, lawful_actions(view, (seat,)), random)
        verb = chosen.action.verb if chosen else "end"
        if table.question:
            enter(writer, f"{seat} choose {decks[seat].pop().name}")
        elif table.fight:
            enter(writer, f"{seat} resolve")
        elif verb not in ("draw", "friend", "deploy") and used_in_turn < table.turn:
            used_in_turn = table.turn
            use_text(writer, seat, list(cards))
        elif chosen:
            writer.enter(Line(chosen.action))
            if verb in ("friend", "deploy"):
                hands[seat].remove(chosen.values[0])
        else:
            enter(writer, f"{seat} end")
    return ReplayedMatch(writer.events, cards)


def enter(writer, line):
    writer.enter(read_line(GAME.spec, line))


def use_text(writer, seat, cards):
    side = writer.table.sides[seat]
    if side.play:
        card = side.play[0].card
        text = TEXTS[cards.index(card) % len(TEXTS)]
        enter(writer, f"{seat} ability {card.name}")
        enter(writer, f"{seat} " + (text if side.deck else TEXTS[0]).format(card.name))
