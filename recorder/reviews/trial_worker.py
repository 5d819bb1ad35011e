"""Plays one trial, as a process of its own. It never opens the log.

The decks come on standard input. Each line of output is one round: the opponent's place among the
opponents, and each tried deck's outcome against it from one and the same seed.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

import msgspec

from recorder.reviews.processes import tell
from replay.engine.trials import winner_of
from replay.games import GAMES
from replay.rules.game import Deck
from schemas.games.spec import SEATS
from schemas.model.cards import Catalogue, card_from
from schemas.model.header import DeckCard


class Listed(NamedTuple):
    cards: Sequence[DeckCard]
    leader: str


class TrialJob(NamedTuple):
    game: str
    cards: list[dict[str, Any]]
    tried: list[Listed]
    opponents: list[Listed]
    rounds: int


class TrialRound(NamedTuple):
    opponent: int
    winners: list[str | None]  # The tried deck sits in seat A.


def rounds_of(job: TrialJob) -> Iterator[TrialRound]:
    """Each opponent in turn, going first and then second."""
    game = GAMES[job.game]
    cards = Catalogue(game.spec, [card_from(game.spec, card) for card in job.cards])

    def deck_of(listed: Listed) -> Deck:
        copies = [cards.find(name, kind) for name, kind, n in listed.cards for _ in range(n)]
        leader = cards.find(listed.leader, game.spec.leader) if listed.leader else None
        return Deck(tuple(copies), leader)

    tried, opponents = list(map(deck_of, job.tried)), list(map(deck_of, job.opponents))
    meetings = cycle([(at, first) for at in range(len(opponents)) for first in SEATS])
    for seed, (at, first) in enumerate(islice(meetings, job.rounds)):
        pairs = ({"A": deck, "B": opponents[at]} for deck in tried)
        yield TrialRound(at, [winner_of(game, cards, each, first, Random(seed)) for each in pairs])


if __name__ == "__main__":
    for played in rounds_of(msgspec.json.decode(sys.stdin.buffer.read(), type=TrialJob)):
        tell(played)
