"""Simulated matches. A dealer holds the real decks, and shows each bot only its own hand."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from replay.editing.scribe import Scribe, opened
from replay.games import GAMES
from replay.match.frames import new_frame
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Drew, Fact, Moved, Redrew
from replay.rules.game import Deck, Game, LawfulAction
from replay.rules.lawful import lawful_actions
from replay.rules.picking import HIDDEN, seats_of
from replay.rules.table import Table, Task
from schemas.games.shape import OTHER, SEATS
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.model.header import DeckCard, Entrant, Header

EVENT = "Simulated シミュレーション"
_NOTE = "Simulated: bots played this match. ボット同士によるシミュレーション対戦です。"
_BOTS = 12
_DECKS_PER_BOT = 2
_LONGEST = 120  # Turns. A match that runs longer is left undecided.


def simulate(
    game_name: str, count: int, random: Random, dates: Sequence[str] = ()
) -> Iterator[ReplayedMatch]:
    """A league of bots, each with decks of its own. The matches spread evenly over `dates`."""
    game = GAMES[game_name]
    league = {
        f"Bot {number:02}": [game.bot.build_deck(random) for _ in range(_DECKS_PER_BOT)]
        for number in range(1, _BOTS + 1)
    }
    for number in range(count):
        decks = {name: random.choice(league[name]) for name in random.sample(list(league), 2)}
        yield played(game, decks, random, dates[number * len(dates) // count] if dates else "")


def played(
    game: Game, decks_by_player: Mapping[str, Deck], random: Random, date: str = ""
) -> ReplayedMatch:
    players = dict(zip(SEATS, decks_by_player.items(), strict=True))
    header = Header(
        id=f"{random.getrandbits(64):016x}",
        game=game.shape.name,
        rules=game.shape.rules,
        seats={seat: entrant_with(*player) for seat, player in players.items()},
        first=random.choice(SEATS),
        date=date,
        event=EVENT,
    )
    return _Dealer(game, header, {seat: deck for seat, (_, deck) in players.items()}, random).play()


def entrant_with(name: str, deck: Deck) -> Entrant:
    distinct = {card.id: card for card in deck.cards}.values()
    listed = tuple(DeckCard(card.name, card.kind, deck.cards.count(card)) for card in distinct)
    leader = deck.leader.name if deck.leader else ""
    return Entrant(name, deck=listed, leader=leader, archetype=deck.name)


class _Dealer:
    def __init__(self, game: Game, header: Header, decks: dict[str, Deck], random: Random) -> None:
        self.game, self.random = game, random
        self.opened = opened(header, game.bot.cards())
        self.scribe = Scribe(self.opened.table, self.opened.head)
        self.scribe.note([_NOTE])
        # Each seat's hidden zones. A deck's top card is its first.
        self.zones = {
            seat: {"deck": list(decks[seat].cards), "hand": list[Card]()} for seat in SEATS
        }
        for seat in SEATS:
            self._deal(seat, self.scribe.table.sides[seat].hand)

    def play(self) -> ReplayedMatch:
        scribe = self.scribe
        while not scribe.table.result and scribe.table.turn <= _LONGEST:
            frame = new_frame(scribe.table, self._next_action(), scribe.head + 1)
            scribe.add_frame(frame)
            for fact in frame.facts:
                self._follow(fact)
        return scribe.onto(self.opened)

    def _next_action(self) -> Action:
        table = self.scribe.table
        if table.question:
            return self._answer(table.question)
        idle = OTHER[table.active]
        for seat in (idle, table.active) if table.fight or not table.turn else (table.active,):
            view = self._view(seat)
            if chosen := self.game.bot.act(view, seat, lawful_actions(view, (seat,)), self.random):
                return chosen.action
        return Action(table.active, "resolve" if table.fight else "end" if table.turn else "start")

    def _view(self, seat: str) -> Table:
        view = self.scribe.table.copy()
        view.sides[seat].known = tuple(self.zones[seat]["hand"])
        view.sides[OTHER[seat]].known, view.sides[OTHER[seat]].listed = (), None
        return view

    def _answer(self, task: Task) -> Action:
        effect, view = task.effect, self._view(task.seat)
        choices: list[LawfulAction] = lawful_actions(view, (task.seat,))
        by_chance = self.game.ops[effect.name].by_chance
        if effect.zone in HIDDEN:
            owner = seats_of(task)[0]
            there = self.zones[owner][effect.zone][: effect.top or None]
            choices = [o for o in choices if o.values[0] in there or o.values == ("none",)]
            by_chance = owner != task.seat
        if not choices:  # A script demands a kind of card that is not there.
            return Action(task.seat, "skip")
        chosen = None if by_chance else self.game.bot.act(view, task.seat, choices, self.random)
        chosen = chosen or self.random.choice(choices)
        if effect.zone == "deck":
            # What was looked at goes under the deck; the pick then leaves it.
            deck = self.zones[seats_of(task)[0]]["deck"]
            deck[:] = deck[effect.top :] + deck[: effect.top]
        return chosen.action

    def _deal(self, seat: str, count: int) -> None:
        cards = self.zones[seat]["hand"] + self.zones[seat]["deck"]
        self.random.shuffle(cards)
        self.zones[seat] = {"hand": cards[:count], "deck": cards[count:]}

    def _follow(self, fact: Fact) -> None:
        """Do with the real cards what the reducer did with the counts."""
        match fact:
            case Redrew(seat, count):
                self._deal(seat, count)
            case Drew(seat, count):
                zones = self.zones[seat]
                zones["hand"] += zones["deck"][:count]
                del zones["deck"][:count]
            case Moved(seat, card, source, to):
                self._move(self.zones[seat], card, source, to)

    def _move(self, zones: dict[str, list[Card]], card: Card | None, source: str, to: str) -> None:
        if source in HIDDEN:
            cards = zones[source]
            card = card or (min(cards, key=self.game.bot.worth) if source == "hand" else cards[0])
            cards.reverse()  # Of equal copies, take the one that was just put under the deck.
            cards.remove(card)
            cards.reverse()
        if to in HIDDEN and card:
            zones[to].append(card)
            if to == "deck" and source != "hand":
                self.random.shuffle(zones[to])
