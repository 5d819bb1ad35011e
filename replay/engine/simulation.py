"""Simulated matches, written down as a scorer would."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from replay.editing.event_writer import EventWriter, opened
from replay.engine.dealer import LONGEST, Dealer
from replay.games import GAMES
from replay.match.frames import new_frame
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Deck, Game, Player, Table
from replay.rules.naming import exact
from schemas.games.spec import SEATS
from schemas.model.actions import Action
from schemas.model.header import DeckCard, Entrant, Header

EVENT = "Simulated シミュレーション"
_NOTE = "Simulated: bots played this match. ボット同士によるシミュレーション対戦です。"
_BOTS = 12
_DECKS_PER_BOT = 2


def simulate(
    game_name: str,
    count: int,
    random: Random,
    dates: Sequence[str] = (),
    player: Player | None = None,
) -> Iterator[ReplayedMatch]:
    """A league of bots, each with decks of its own. The matches spread evenly over `dates`."""
    game = GAMES[game_name]
    league = {
        f"Bot {number:02}": [game.bot.build_deck(random) for _ in range(_DECKS_PER_BOT)]
        for number in range(1, _BOTS + 1)
    }
    for number in range(count):
        decks = {name: random.choice(league[name]) for name in random.sample(list(league), 2)}
        date = dates[number * len(dates) // count] if dates else ""
        yield played(game, decks, random, date, player)


def played(
    game: Game,
    decks_by_player: Mapping[str, Deck],
    random: Random,
    date: str = "",
    player: Player | None = None,
) -> ReplayedMatch:
    """`player` takes both seats in place of the game's own bot, and has its hands written down."""
    players = dict(zip(SEATS, decks_by_player.items(), strict=True))
    header = Header(
        id=f"{random.getrandbits(64):016x}",
        game=game.spec.name,
        rules=game.spec.rules,
        seats={seat: entrant_with(*player) for seat, player in players.items()},
        first=random.choice(SEATS),
        date=date,
        event=EVENT,
    )
    match = opened(header, game.bot.cards())
    writer = EventWriter(match.table, match.head)
    writer.note([_NOTE])
    decks = {seat: deck for seat, (_, deck) in players.items()}
    dealer = Dealer(match.table, decks, dict.fromkeys(SEATS, player or game.bot), random)
    while not writer.table.result and writer.table.turn <= LONGEST:
        for action in (
            *(showing(writer.table, dealer) if player else ()),
            Action(writer.table.active, "stalemate")
            if dealer.is_stuck(writer.table)
            else dealer.next_action(writer.table),
        ):
            frame = new_frame(writer.table, action, writer.head + 1)
            writer.add_frame(frame)
            dealer.follow(frame.facts)
    return writer.onto(match)


def showing(table: Table, dealer: Dealer) -> Iterator[Action]:
    """A `holds` for each hand that has a card which the record lacks."""
    for seat, side in table.sides.items():
        if len(side.known) < side.hand:
            yield exact(table, Action(seat, "holds"), ([*dealer.zones[seat]["hand"]],))


def entrant_with(name: str, deck: Deck) -> Entrant:
    distinct = {card.id: card for card in deck.cards}.values()
    listed = tuple(DeckCard(card.name, card.kind, deck.cards.count(card)) for card in distinct)
    leader = deck.leader.name if deck.leader else ""
    return Entrant(name, deck=listed, leader=leader, archetype=deck.name)
