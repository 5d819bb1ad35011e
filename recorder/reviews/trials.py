"""Trials, in which the engine plays decks against opposing decks. They are kept only in memory."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

import msgspec

from recorder.reviews.queue import Job, JobQueue, Unavailable
from recorder.storage.events import NotFound
from replay.engine.trials import winner_of
from replay.games import GAMES
from replay.rules.game import Deck
from schemas import limits
from schemas.games.spec import SEATS
from schemas.model.cards import Catalogue, card_from
from schemas.model.header import DeckCard
from schemas.wording.messages import Message

_FINISHED_KEPT = 64


class TrialDeck(NamedTuple):
    cards: Sequence[DeckCard]
    leader: str


class TrialPlan(NamedTuple):
    game: str
    cards: list[dict[str, Any]]
    tried: list[TrialDeck]
    opponents: list[TrialDeck]
    rounds: int


class TrialRound(NamedTuple):
    """One match for each tried deck, against the same opponent and from the same seed."""

    opponent: int  # An index into the plan's opponents.
    winners: list[str | None]  # The tried deck sits in seat A.


class TrialLabels(NamedTuple):
    tried: Sequence[Message]
    opponents: Sequence[Message]
    cautions: Sequence[Message]


class Trial(Job):
    is_long = True
    longest_seconds = 1800

    def __init__(self, asker: str, plan: TrialPlan, labels: TrialLabels) -> None:
        super().__init__(msgspec.json.encode(plan), asker)
        self.id = secrets.token_hex(12)  # Whoever has it may read the trial.
        self.plan, self.labels = plan, labels
        self.rounds: list[TrialRound] = []

    @staticmethod
    def work(request: bytes) -> Iterator[TrialRound]:
        """Meet each opponent in turn, going first and then second."""
        plan = msgspec.json.decode(request, type=TrialPlan)
        game = GAMES[plan.game]
        cards = Catalogue(game.spec, [card_from(game.spec, card) for card in plan.cards])

        def deck_of(listed: TrialDeck) -> Deck:
            copies = [cards.find(name, kind) for name, kind, n in listed.cards for _ in range(n)]
            leader = cards.find(listed.leader, game.spec.leader) if listed.leader else None
            return Deck(tuple(copies), leader)

        tried, opponents = list(map(deck_of, plan.tried)), list(map(deck_of, plan.opponents))
        meetings = cycle([(index, first) for index in range(len(opponents)) for first in SEATS])
        for seed, (index, first) in enumerate(islice(meetings, plan.rounds)):
            pairs = ({"A": deck, "B": opponents[index]} for deck in tried)
            yield TrialRound(index, [winner_of(game, cards, p, first, Random(seed)) for p in pairs])

    def receive(self, output: bytes) -> None:
        self.rounds.append(msgspec.json.decode(output, type=TrialRound))
        if len(self.rounds) == self.plan.rounds:
            self.end("done")


class Trials:
    def __init__(self, queue: JobQueue) -> None:
        self._queue = queue
        self._trials: dict[str, Trial] = {}

    def start(self, trial: Trial) -> None:
        """Queue a trial. Each asker may have one at a time, so that nobody holds up the rest."""
        with self._queue.lock:
            askers = [each.asker for each in self._queue.unfinished(Trial)]
            if trial.asker in askers:
                raise Unavailable("trial-running")
            if len(askers) >= limits.TRIALS_WAITING:
                raise Unavailable("trials-waiting", limit=limits.TRIALS_WAITING)
            for old in [each for each in self._trials.values() if each.is_over][:-_FINISHED_KEPT]:
                del self._trials[old.id]
            self._trials[trial.id] = trial
            self._queue.add(trial)

    def get(self, trial_id: str) -> Trial:
        if trial_id not in self._trials:
            raise NotFound("no-such-trial")
        return self._trials[trial_id]

    def cancel(self, trial_id: str) -> None:
        with self._queue.lock:
            self.get(trial_id).end("cancelled")
